#pragma once

#include <cstdint>
#include <string_view>

#include "seams/plain_world.hpp"
#include "seams/tracks.hpp"

namespace seamless::loadtest {

/// One column of the comparison.
struct Contender {
  std::string_view name;
  Method method = Method::seamless;
  /// Which of its movers Seamless uses.
  bool rigid = false;
};

struct SeamScore {
  std::uint64_t crossings = 0;
  /// A tick that left less than a tenth of the speed. The run ends there.
  std::uint64_t snags = 0;
  /// Each time that the body got more than 2 cm off the surface without jumping.
  std::uint64_t hops = 0;
  std::uint64_t steps = 0;
  double cpu_us = 0;

  SeamScore& operator+=(const SeamScore& other);
};

bool can_express(Method method, const Track& track);

/// Makes runs from random starts at 1 to 25 m/s until they have crossed so many seams. Every
/// contender is given the same series of runs.
SeamScore run_trials(const Contender& contender, const Track& track, std::uint64_t crossings,
                     std::uint64_t seed);

}  // namespace seamless::loadtest
