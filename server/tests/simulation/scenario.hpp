#pragma once

#include <cstddef>
#include <cstdint>

namespace seamless::testbed {

/// What a scenario got to check, so that a run which checks nothing shows.
struct Coverage {
  std::uint64_t snapshots = 0;
  std::uint64_t messages = 0;
  std::uint64_t path_changes = 0;
  std::uint64_t blackouts = 0;
  std::uint64_t rejected_datagrams = 0;
};

/// Plays the real server core against `clients` real connections, with settings and faults drawn
/// from `seed`. Throws std::runtime_error at the first broken promise.
void run_scenario(std::uint64_t seed, std::size_t clients, Coverage& coverage);

}  // namespace seamless::testbed
