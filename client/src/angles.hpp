#pragma once

#include <cmath>
#include <numbers>

namespace seamless::client {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// The shorter way round, in radians.
inline float turn_between(float from, float to) { return std::remainder(to - from, full_turn); }

}  // namespace seamless::client
