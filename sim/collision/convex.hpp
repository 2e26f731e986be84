// Sweeps between any two convex shapes, for what only has to notice a touch: sensors, devices and
// the rules' casts. Moving a character takes the faster, box-only geometry of obstacle.hpp.
#pragma once

#include <optional>

#include <seamless/sim/types.hpp>

namespace seamless::sim {

/// A polygon, or a circle: a single point with a radius.
struct Convex {
  Polygon core;
  float radius = 0;

  static Convex circle(Vec2 centre, float radius) { return {{{centre}, 1}, radius}; }
  static Convex of(const Body& body);

  Convex moved(Vec2 offset) const;
  Box bounds() const { return core.bounds().grown(radius); }
};

struct Touch {
  /// As a share of the move. It is 0 for shapes that overlap at the start.
  float time = 0;
  /// Points out of the target.
  Vec2 normal;
  Vec2 point;
};

/// Where `mover` first touches `target` as it goes by `move`.
std::optional<Touch> sweep(const Convex& mover, Vec2 move, const Convex& target);

/// How far two polygons overlap. Negative if they do not.
float overlap_depth(const Polygon& a, const Polygon& b);

}  // namespace seamless::sim
