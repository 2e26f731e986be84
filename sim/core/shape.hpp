// The space that a body takes up.
#pragma once

#include <limits>

#include <seamless/sim/types.hpp>

namespace seamless::sim {

constexpr float infinity = std::numeric_limits<float>::infinity();
/// A box that overlaps nothing and contains nothing.
constexpr Box nowhere{{infinity, infinity}, {-infinity, -infinity}};

/// `shape`, turned by `angle` about `pivot` and then moved by `offset`.
Polygon placed(Polygon shape, Vec2 pivot, float angle, Vec2 offset);

/// The size of the smallest box round the origin that holds `shape`.
Vec2 size_round_origin(const Polygon& shape);

bool holds_origin(const Polygon& shape);

/// Where the corners are, for a body that is not a circle.
Polygon outline(const Body& body);

inline Box bounds_of(const Body& body) {
  const bool upright =
      body.shape == ShapeKind::circle || (body.angle == 0 && body.shape == ShapeKind::box);
  return upright ? Box::around(body.position, body.size) : outline(body).bounds();
}

/// `Box::overlaps` with one branch instead of four, for loops in which none is predictable.
inline bool overlap(const Box& a, const Box& b) {
  const int sides = int{a.min.x <= b.max.x} + int{b.min.x <= a.max.x} + int{a.min.y <= b.max.y} +
                    int{b.min.y <= a.max.y};
  return sides == 4;
}

/// To the right, along a surface.
constexpr Vec2 tangent_of(Vec2 normal) { return {normal.y, -normal.x}; }

}  // namespace seamless::sim
