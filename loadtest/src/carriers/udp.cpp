#include <algorithm>
#include <cstring>
#include <ctime>

#include <sys/socket.h>

#include <seamless/client/internal/udp_socket.hpp>

#include "carriers/carrier.hpp"

namespace seamless::loadtest {
namespace {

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

/// Nothing waits on it: a bot reads just before it sends, and takes each datagram's arrival from
/// the kernel's stamp. That saves a wake-up for every snapshot, which on loopback the server
/// would pay for.
class UdpCarrier final : public Carrier {
 public:
  UdpCarrier(const protocol::Address& server, protocol::Time now)
      : socket_(server), read_until_(now) {
    const int on = 1;
    setsockopt(socket_.descriptor(), SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
  }

  void receive(protocol::Time now, const Receiver& receiver) override {
    thread_local Inbox inbox;
    const protocol::Duration wall_clock = std::chrono::system_clock::now().time_since_epoch();
    int count = 0;
    do {
      count = inbox.fill(socket_.descriptor());
      for (int slot = 0; slot < count; ++slot) {
        read_until_ =
            std::clamp<protocol::Time>(now - inbox.age(slot, wall_clock), read_until_, now);
        receiver(inbox.datagram(slot), read_until_);
      }
    } while (count == Inbox::capacity);
    read_until_ = now;
  }

  void send(protocol::ByteView datagram) override { socket_.send(datagram); }
  bool is_connection() const override { return false; }

 private:
  client::UdpSocket socket_;
  protocol::Time read_until_;
};

}  // namespace

std::unique_ptr<Carrier> udp_carrier(const protocol::Address& server, protocol::Time now) {
  return std::make_unique<UdpCarrier>(server, now);
}

}  // namespace seamless::loadtest
