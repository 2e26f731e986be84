#pragma once

#include <cstddef>
#include <vector>

#include "net/relay.hpp"
#include "net/udp_socket.hpp"

namespace seamless::server {

/// All the datagrams of the gate or of one shard. They come through its own UDP socket, or through
/// its queue: from the web threads, or from another socket where the kernel does not steer them.
class GamePort final : public Outbox {
 public:
  GamePort(PortGroup& group, Relay& relay, std::size_t steering_byte)
      : socket_(std::move(group.sockets.at(steering_byte)), group.address),
        relay_(relay),
        own_queue_(relay.to_game.at(steering_byte)),
        for_web_(relay.to_web.size()) {}

  /// Calls `deliver(datagram, route)` for what has come. A flood cannot keep it from returning.
  /// `expect(datagram)` gets most of them a little earlier.
  template <typename Expect, typename Deliver>
  void read(Expect expect, Deliver deliver) {
    for (int batch = 0; batch < UdpSocket::max_batches; ++batch) {
      const auto arrivals = socket_.receive();
      for (std::size_t i = 0; i < arrivals.size(); ++i) {
        if (i + look_ahead < arrivals.size()) expect(arrivals[i + look_ahead].bytes);
        const auto& [route, bytes] = arrivals[i];
        DatagramQueue* queue = relay_.queue_for(bytes);
        if (queue == &own_queue_) {
          deliver(bytes, route);
        } else if (queue == nullptr) {
          drops_.count(Drop::malformed);
        } else if (!queue->push(route, bytes)) {
          drops_.count(Drop::queue_full);
        }
      }
      if (arrivals.size() < UdpSocket::batch_size) break;
    }
    own_queue_.try_take(taken_);
    taken_.for_each(deliver);
  }

  /// Holds it until `flush`.
  void send(const Route& route, protocol::ByteView datagram) override {
    if (route.transport == Transport::udp) return socket_.send(route, datagram);
    DatagramBatch& batch = for_web_[route.web_thread];
    batch.size() < DatagramQueue::capacity ? batch.add(route, datagram)
                                           : drops_.count(Drop::queue_full);
  }

  /// False if some are still held, for the next call.
  bool flush() {
    socket_.flush();
    bool is_done = true;
    for (std::size_t thread = 0; thread < for_web_.size(); ++thread) {
      if (for_web_[thread].size() == 0) continue;
      drops_.count(Drop::queue_full, relay_.to_web[thread].try_push(for_web_[thread]));
      is_done = is_done && for_web_[thread].size() == 0;
    }
    return is_done;
  }

  int descriptor() const { return socket_.descriptor(); }
  /// Adds the UDP traffic, and the drops so far.
  void add_to(Counters& counters) const {
    socket_.add_to(counters);
    counters += drops_;
  }

 private:
  static constexpr std::size_t look_ahead = 2;

  UdpSocket socket_;
  Relay& relay_;
  DatagramQueue& own_queue_;
  DatagramBatch taken_;
  std::vector<DatagramBatch> for_web_;
  Counters drops_;
};

}  // namespace seamless::server
