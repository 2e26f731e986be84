#pragma once

#include <cstddef>
#include <cstdint>

namespace seamless::testbed {

/// What a scenario got to check, so that a run which checks nothing shows.
struct Coverage {
  std::uint64_t snapshots = 0;
  /// Snapshots after which some device was not as it starts.
  std::uint64_t snapshots_with_fields = 0;
  std::uint64_t messages = 0;
  std::uint64_t path_changes = 0;
  std::uint64_t blackouts = 0;
  std::uint64_t rejected_datagrams = 0;
};

/// The reference room, or a level of every device with one of the two movers.
enum class Ground : std::uint8_t { reference, devices, rigid_devices };

/// Plays the real server core against `clients` real connections, with settings and faults drawn
/// from `seed`. Throws std::runtime_error at the first broken promise.
void run_scenario(std::uint64_t seed, std::size_t clients, Ground ground, Coverage& coverage);

}  // namespace seamless::testbed
