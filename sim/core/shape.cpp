#include "sim/core/shape.hpp"

#include "sim/core/trigonometry.hpp"

namespace seamless::sim {

Polygon outline(const Body& body) {
  const Vec2 axis = direction_of(body.angle);
  Polygon polygon = Polygon::of(Box::around({}, body.size));
  for (Vec2& point : std::span(polygon.points.data(), polygon.count)) {
    point = body.position + rotated(point, axis);
  }
  return polygon;
}

}  // namespace seamless::sim
