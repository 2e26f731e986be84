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

Polygon outline(const Body& body) {
  const Polygon shape =
      body.outline != nullptr ? *body.outline : Polygon::of(Box::around({}, body.size));
  return placed(shape, {}, body.angle, body.position);
}

}  // namespace seamless::sim
