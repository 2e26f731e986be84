// Each platform's own sine rounds in its own way. These use only arithmetic that IEEE 754 fixes,
// so they give the same bits everywhere.
#pragma once

#include <numbers>

#include <seamless/sim/geometry.hpp>

namespace seamless::sim {

constexpr float half_turn = std::numbers::pi_v<float>;

/// The unit vector at `angle`, in radians: its cosine and its sine.
Vec2 direction_of(float angle);

/// `vector`, turned by the angle of the unit vector `axis`.
constexpr Vec2 rotated(Vec2 vector, Vec2 axis) {
  return axis * vector.x + Vec2{-axis.y, axis.x} * vector.y;
}

}  // namespace seamless::sim
