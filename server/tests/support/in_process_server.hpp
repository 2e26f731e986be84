#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "core/gate/gate.hpp"
#include "core/shard/shard.hpp"

namespace seamless::testbed {

/// The real gate and shards with no thread, socket or clock: what `Runtime` is, for a test.
class InProcessServer {
 public:
  /// The calendar moves with the virtual clock.
  static server::Gate::Moment moment(protocol::Time now);

  InProcessServer(server::HostOptions options, std::size_t shards, server::Outbox& outbox,
                  protocol::Time now);

  void receive(protocol::ByteView datagram, const server::Route& from, protocol::Time now);
  /// Delivers the mail and runs every slot that is due.
  void advance(protocol::Time now);

  /// For rules to call: the tick that is running takes this much longer, and its shard does
  /// nothing else meanwhile.
  void spend(protocol::Duration time) { spent_ += time; }

  server::Gate& gate() { return gate_; }
  server::Directory& directory() { return gate_.directory(); }
  server::Shard& shard(std::size_t number) { return shards_.at(number); }
  std::optional<server::RoomDetail> room(const std::string& name, protocol::Time now);
  server::Counters counters();
  /// Rooms, sessions and all else that it holds for anyone, as of the last tenth of a second.
  std::size_t holdings() const;

  /// The share of a core that each shard claims to use.
  double pretended_load = 0;
  /// How long after its deadline each slot runs.
  protocol::Duration pretended_lateness{};

 private:
  void deliver_mail(protocol::Time now);
  void run_slots(std::size_t number, protocol::Time now);

  server::HostOptions options_;
  std::deque<std::pair<std::size_t, server::Order>> orders_;
  std::deque<server::Report> reports_;
  server::Gate gate_;
  std::deque<server::Shard> shards_;
  std::vector<server::ShardStats> stats_;
  /// By shard.
  std::vector<protocol::Time> busy_until_;
  protocol::Duration spent_{};
  protocol::Time reviewed_at_;
  protocol::Duration cpu_time_{};
};

}  // namespace seamless::testbed
