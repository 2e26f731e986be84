#pragma once

#include <cmath>
#include <numbers>

#include <seamless/sim/types.hpp>

namespace seamless::client {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// The shorter way round, in radians.
inline float turn_between(float from, float to) { return std::remainder(to - from, full_turn); }

/// Whether a body can be drawn on its way from the one to the other: no teleport lies between
/// them, and the id has not gone to another thing.
constexpr bool is_continuous(const sim::Body& from, const sim::Body& to) {
  return from.warps == to.warps && from.generation == to.generation;
}

/// `from`, moved a `share` of the way to `to`, which is `seconds` later. It stays put unless the
/// two are continuous.
inline sim::Body blend(const sim::Body& from, const sim::Body& to, float share, float seconds) {
  if (!is_continuous(from, to)) return from;
  sim::Body body = from;
  body.position += (to.position - from.position) * share;
  body.velocity += (to.velocity - from.velocity) * share;
  body.spin += (to.spin - from.spin) * share;
  // A fast wheel goes more than half a turn, and the shorter way round would run it backwards.
  const float spun = (from.spin + to.spin) / 2 * seconds;
  body.angle += (spun + turn_between(from.angle + spun, to.angle)) * share;
  return body;
}

}  // namespace seamless::client
