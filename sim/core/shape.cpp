#include "sim/core/shape.hpp"

#include "sim/core/trigonometry.hpp"

namespace seamless::sim {

Polygon placed(Polygon shape, Vec2 pivot, float angle, Vec2 offset) {
  const Vec2 axis = direction_of(angle);
  for (Vec2& point : std::span(shape.points.data(), shape.count)) {
    point = (angle == 0 ? point : pivot + rotated(point - pivot, axis)) + offset;
  }
  return shape;
}

Vec2 size_round_origin(const Polygon& shape) {
  const Box box = shape.bounds();
  return enclose(box, {-box.max, -box.min}).size();
}

bool holds_origin(const Polygon& shape) {
  for (std::size_t index = 0; index < shape.count; ++index) {
    if (cross(shape.points[index], shape.points[(index + 1) % shape.count]) < 0) return false;
  }
  return true;
}

Polygon outline(const Body& body) {
  const Polygon shape =
      body.outline != nullptr ? *body.outline : Polygon::of(Box::around({}, body.size));
  return placed(shape, {}, body.angle, body.position);
}

}  // namespace seamless::sim
