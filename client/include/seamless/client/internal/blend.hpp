#pragma once

#include <cmath>
#include <numbers>

#include <seamless/sim/types.hpp>

namespace seamless::client {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// The shorter way round, in radians.
inline float turn_between(float from, float to) { return std::remainder(to - from, full_turn); }

/// `from`, moved a `share` of the way to `to`. It stays put if a teleport lies between them.
inline sim::Body blend(const sim::Body& from, const sim::Body& to, float share) {
  if (from.warps != to.warps) return from;
  sim::Body body = from;
  body.position += (to.position - from.position) * share;
  body.velocity += (to.velocity - from.velocity) * share;
  body.angle += turn_between(from.angle, to.angle) * share;
  return body;
}

}  // namespace seamless::client
