#pragma once

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <utility>
#include <vector>

#include <seamless/protocol/secure_channel.hpp>

#include "net/udp_socket.hpp"

namespace seamless::server {

/// How datagrams reach one thread: through its socket or, where the kernel does not steer them,
/// through a bounded queue from the thread whose socket they came to.
class Inlet {
 public:
  /// `all` is by steering byte, and has every thread's once they run.
  Inlet(UdpSocket& socket, const std::vector<Inlet*>& all) : socket_(socket), all_(all) {}

  /// Calls `deliver(datagram, route)` for what has come. A flood cannot keep it from returning.
  /// `expect(datagram)` gets most of them a little earlier.
  template <typename Expect, typename Deliver>
  void read(Counters& counters, Expect expect, Deliver deliver) {
    for (int batch = 0; batch < max_batches; ++batch) {
      const auto arrivals = socket_.receive();
      for (std::size_t i = 0; i < arrivals.size(); ++i) {
        if (i + look_ahead < arrivals.size()) expect(arrivals[i + look_ahead].bytes);
        const auto& [route, bytes] = arrivals[i];
        Inlet* owner = owner_of(bytes);
        if (owner == this) {
          deliver(bytes, route);
        } else if (owner == nullptr) {
          counters.count(Drop::malformed);
        } else if (!owner->hand_over(bytes, route)) {
          counters.count(Drop::queue_full);
        }
      }
      if (arrivals.size() < UdpSocket::batch_size) break;
    }
    take_handed_over();
    for (const auto& [route, datagram] : taken_) deliver(datagram.bytes(), route);
  }

 private:
  static constexpr int max_batches = 16;
  static constexpr std::size_t look_ahead = 2;
  static constexpr std::size_t max_handed_over = 2048;

  using Queue = std::vector<std::pair<Route, protocol::Datagram>>;

  Inlet* owner_of(protocol::ByteView bytes) const {
    if (bytes.size() <= protocol::steering_byte_offset) return nullptr;
    const std::size_t number = bytes[protocol::steering_byte_offset];
    return number < all_.size() && bytes.size() <= protocol::max_datagram_bytes ? all_[number]
                                                                                : nullptr;
  }

  bool hand_over(protocol::ByteView bytes, const Route& route) {
    const std::lock_guard lock(mutex_);
    if (handed_over_.size() == max_handed_over) return false;
    protocol::Datagram& datagram = handed_over_.emplace_back(route, protocol::Datagram{}).second;
    datagram.size = bytes.size();
    std::ranges::copy(bytes, datagram.data.begin());
    return true;
  }

  void take_handed_over() {
    taken_.clear();
    const std::lock_guard lock(mutex_);
    std::swap(taken_, handed_over_);
  }

  UdpSocket& socket_;
  const std::vector<Inlet*>& all_;
  std::mutex mutex_;
  Queue handed_over_;
  Queue taken_;
};

}  // namespace seamless::server
