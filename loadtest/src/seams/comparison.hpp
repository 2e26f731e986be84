#pragma once

#include <cstdint>
#include <ostream>

#include "sim/level/compiled_level.hpp"

namespace seamless::loadtest {

/// Runs every method over at least `crossings` seams and writes the table. Returns whether
/// both of Seamless's movers had no snag and no hop.
bool compare_methods(std::ostream& out, std::uint64_t crossings, std::uint64_t seed);

/// Writes what a step of eight wandering players costs with and without seam handling, and rigid.
void compare_step_cost(std::ostream& out, const sim::SharedLevel& level, std::size_t steps);

}  // namespace seamless::loadtest
