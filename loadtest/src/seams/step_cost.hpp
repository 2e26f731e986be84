#pragma once

#include <vector>

#include "seams/plain_world.hpp"
#include "sim/level/compiled_level.hpp"

namespace seamless::loadtest {

/// Rooms of wandering players, ready to be timed.
struct StepWorkload {
  sim::SharedLevel level;
  sim::Settings settings;
  Method method = Method::seamless;
  /// How many take turns, and so evict each other from the caches.
  std::size_t rooms = 1;
};

/// Each workload's CPU time for one step of one room, in microseconds. They are run in
/// alternating slices, so that the ratios hold on a busy machine.
std::vector<double> step_costs_us(const std::vector<StepWorkload>& workloads, std::size_t steps);

}  // namespace seamless::loadtest
