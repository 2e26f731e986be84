#pragma once

#include <map>
#include <optional>
#include <string_view>

#include <seamless/protocol/basics.hpp>

#include "plan.hpp"

namespace seamless::loadtest {

/// The server's own figures at one moment, from /v1/stats. Counters run from its start.
struct ServerSample {
  protocol::Time taken_at;
  double uptime_s = 0;
  double rooms = 0;
  double players = 0;
  double room_ticks = 0;
  double skipped_ticks = 0;
  double snapshots = 0;
  double shed_snapshots = 0;
  double cpu_seconds = 0;
  double resident_bytes = 0;
  double dropped_datagrams = 0;
  /// Older servers do not count them.
  std::optional<double> ghost_contacts{};
  /// How many ticks began how late, by the bucket's upper bound in milliseconds.
  std::map<double, double> tick_lateness;

  /// Of the ticks since `earlier`, rounded up to the bucket's bound.
  double tick_late_ms(const ServerSample& earlier, double share) const;
  double cpu_share(const ServerSample& earlier) const;
  /// Whether another process gave `earlier`. This sample was asked for at `asked_at`.
  bool follows_restart(const ServerSample& earlier, protocol::Time asked_at) const;
};

/// Throws std::runtime_error if `json` is not a Seamless server's.
ServerSample parse_server_sample(std::string_view json, protocol::Time now);
/// Throws std::runtime_error, within a second or two.
ServerSample fetch_server_sample(const Admin& admin);

}  // namespace seamless::loadtest
