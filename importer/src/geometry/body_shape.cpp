#include "geometry/body_shape.hpp"

#include <algorithm>

#include "sim/core/shape.hpp"

namespace seamless::importer {
namespace {

Polygon octagon(float radius) {
  const float slant = radius * 0.70710678F;
  return {{{{radius, 0},
            {slant, slant},
            {0, radius},
            {-slant, slant},
            {-radius, 0},
            {-slant, -slant},
            {0, -radius},
            {slant, -slant}}},
          8};
}

}  // namespace

Polygon corners_of(const Crate& body) {
  if (body.shape == ShapeKind::circle)
    return placed(octagon(body.size.x / 2), {}, 0, body.position);
  const Polygon upright =
      body.shape == ShapeKind::polygon ? body.outline : Polygon::of(Box::around({}, body.size));
  return placed(upright, {}, body.angle, body.position);
}

Box bounds_of(const Crate& body) { return corners_of(body).bounds(); }

float distance_to(const Crate& body, Vec2 point) {
  if (body.shape == ShapeKind::circle) {
    return std::max(sim::length(point - body.position) - body.size.x / 2, 0.0F);
  }
  const Polygon shape = corners_of(body);
  bool is_inside = true;
  float nearest = infinity;
  Vec2 from = shape.vertices().back();
  for (const Vec2 to : shape.vertices()) {
    const Vec2 edge = to - from;
    is_inside = is_inside && sim::cross(edge, point - from) >= 0;
    const float share = std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0F, 1.0F);
    nearest = std::min(nearest, sim::length(point - from - edge * share));
    from = to;
  }
  return is_inside ? 0 : nearest;
}

}  // namespace seamless::importer
