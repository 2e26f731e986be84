#pragma once

#include <optional>

#include "core/shard/shard.hpp"
#include "net/game_port.hpp"
#include "net/worker.hpp"

namespace seamless::server {

/// Gives a shard its thread, socket and clock. It wakes once a slot: to read all that has come,
/// tick the slot's rooms and write all that they have to say.
class ShardThread {
 public:
  ShardThread(std::size_t number, const HostOptions& options, PortGroup& port, Relay& relay,
              PostReport report);

  void start();
  /// Closes its rooms and joins the thread.
  void stop();

  void post(Order order);
  std::optional<RoomDetail> detail(RoomId room);
  ShardStats stats() const { return stats_.get(); }

 private:
  Worker::Wake work();
  void review(protocol::Time now);

  std::size_t number_;
  bool is_steered_;
  GamePort port_;
  Shard shard_;
  protocol::Time review_at_;
  Published<ShardStats> stats_;
  Worker worker_;
};

}  // namespace seamless::server
