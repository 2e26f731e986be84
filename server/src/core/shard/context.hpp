#pragma once

#include <optional>

#include "core/mail.hpp"
#include "core/shard/log_allowance.hpp"
#include "core/stats.hpp"

namespace seamless::server {

/// What the rooms and sessions of one shard share.
struct ShardContext {
  const HostOptions& options;
  Outbox& outbox;
  PostReport report;
  Counters counters;
  /// When the server will stop, once it is draining.
  std::optional<protocol::Time> drain_deadline;
  /// For the snapshot in the making.
  protocol::Bytes scratch;
  LogAllowance log{LogAllowance::lines_per_s_of_a_shard};
};

/// One tick of one room.
struct TickTime {
  protocol::Time deadline;
  protocol::Time now;
  bool has_snapshot = false;
  /// The shard is late, and wants the time that a snapshot would take.
  bool is_hurried = false;
};

}  // namespace seamless::server
