#include "bots/link.hpp"

#include <algorithm>
#include <cstring>
#include <ctime>

#include <sys/socket.h>

namespace seamless::loadtest {
namespace {

using protocol::Time;

/// Buffers for one `recvmmsg`, which all the bots of a thread use in turn.
class Inbox {
 public:
  static constexpr int capacity = 8;

  int fill(int socket) {
    for (int slot = 0; slot < capacity; ++slot) {
      Slot& buffers = slots_[slot];
      buffers.vector = {buffers.data.data(), buffers.data.size()};
      headers_[slot].msg_hdr = {.msg_iov = &buffers.vector,
                                .msg_iovlen = 1,
                                .msg_control = buffers.control.data(),
                                .msg_controllen = buffers.control.size()};
    }
    return std::max(0, recvmmsg(socket, headers_.data(), capacity, 0, nullptr));
  }

  protocol::ByteView datagram(int slot) const {
    return {slots_[slot].data.data(), headers_[slot].msg_len};
  }

  /// How long it lay in the socket. The kernel stamps it by the wall clock.
  protocol::Duration age(int slot, protocol::Duration wall_clock) const {
    const cmsghdr* control = CMSG_FIRSTHDR(&headers_[slot].msg_hdr);
    if (control == nullptr || control->cmsg_type != SCM_TIMESTAMPNS) return {};
    timespec stamp{};
    std::memcpy(&stamp, CMSG_DATA(control), sizeof stamp);
    return wall_clock - std::chrono::seconds(stamp.tv_sec) - protocol::Duration(stamp.tv_nsec);
  }

 private:
  struct Slot {
    iovec vector;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> control;
    std::array<std::uint8_t, protocol::max_datagram_bytes> data;
  };

  std::array<Slot, capacity> slots_;
  std::array<mmsghdr, capacity> headers_;
};

}  // namespace

Link::Link(const protocol::Address& server, const client::LinkFaults& faults, std::uint64_t seed,
           Time now)
    : socket_(server), read_until_(now) {
  const int on = 1;
  setsockopt(socket_.descriptor(), SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
  if (faults.any()) faulty_ = std::make_unique<client::FaultyLink>(faults, seed);
}

void Link::receive(Time now, const Receiver& receiver) {
  if (!faulty_) return read_socket(now, receiver);
  client::DelayLine& down = faulty_->down;
  read_socket(now,
              [&](protocol::ByteView datagram, Time arrival) { down.push(datagram, arrival); });
  protocol::Datagram datagram;
  for (Time arrival = down.next_arrival(); down.pop(now, datagram); arrival = down.next_arrival()) {
    receiver(datagram.bytes(), arrival);
  }
}

void Link::read_socket(Time now, const Receiver& receiver) {
  thread_local Inbox inbox;
  const protocol::Duration wall_clock = std::chrono::system_clock::now().time_since_epoch();
  int count = 0;
  do {
    count = inbox.fill(socket_.descriptor());
    for (int slot = 0; slot < count; ++slot) {
      read_until_ = std::clamp<Time>(now - inbox.age(slot, wall_clock), read_until_, now);
      receiver(inbox.datagram(slot), read_until_);
    }
  } while (count == Inbox::capacity);
  read_until_ = now;
}

void Link::send(protocol::ByteView datagram, Time now) {
  if (faulty_) {
    faulty_->up.push(datagram, now);
  } else {
    socket_.send(datagram);
  }
}

void Link::flush(Time now) {
  protocol::Datagram datagram;
  while (faulty_ && faulty_->up.pop(now, datagram)) socket_.send(datagram.bytes());
}

Time Link::next_flush() const { return faulty_ ? faulty_->up.next_arrival() : Time::max(); }

}  // namespace seamless::loadtest
