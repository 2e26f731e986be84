#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan.hpp"
#include "report/date.hpp"
#include "report/tally.hpp"
#include "run/server_sample.hpp"

namespace seamless::loadtest {

/// The server at both ends of some time.
struct ServerSpan {
  ServerSample first;
  ServerSample last;
};

/// About one second of a test, for the progress line and the charts. NaN stands for "not known".
struct Moment {
  double elapsed_s = 0;
  double bots = 0;
  double snapshots_per_bot_s = 0;
  double latency_p50_ms = 0;
  double latency_p99_ms = 0;
  double loss_percent = 0;
  double late_inputs_percent = 0;
  double down_bytes_per_bot_s = 0;
  double up_bytes_per_bot_s = 0;
  double bots_cpu_percent = 0;
  double server_players = 0;
  double server_cpu_percent = 0;
  double server_resident_mib = 0;
  double tick_late_p50_ms = 0;
  double tick_late_p99_ms = 0;
};

/// All that a test found.
struct Outcome {
  Plan plan;
  Date started_at = std::chrono::system_clock::now();
  /// With the warm-up, and without.
  Tally whole;
  Tally measured;
  double measured_s = 0;
  /// The most that were in a session at once, and those that the server still answered at the end.
  int most_bots = 0;
  int final_bots = 0;
  /// When the last of them got in, from the start.
  double last_join_s = 0;
  bool interrupted = false;
  /// Bots had got in, but by the end the server answered none.
  bool server_gone = false;
  /// The admin address came to be answered by another process.
  bool server_restarted = false;
  /// Over the measured time. Without it, `server_problem` says why, if there is an admin address.
  std::optional<ServerSpan> server;
  std::string server_problem;
  std::vector<Moment> timeline;
};

}  // namespace seamless::loadtest
