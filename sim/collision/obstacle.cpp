#include "sim/collision/obstacle.hpp"

#include <algorithm>

#include "sim/core/trigonometry.hpp"

namespace seamless::sim {

Obstacle::Obstacle(const Box& shape, Vec2 origin, Vec2 half_size) {
  const Box local = shape.moved(-origin);
  faces_[0] = {{0, 1}, local.max.y + half_size.y};
  faces_[1] = {{0, -1}, half_size.y - local.min.y};
  faces_[2] = {{-1, 0}, half_size.x - local.min.x};
  faces_[3] = {{1, 0}, local.max.x + half_size.x};
}

Obstacle::Obstacle(const Polygon& shape, Vec2 origin, Vec2 half_size)
    : Obstacle(shape.bounds(), origin, half_size) {
  Vec2 previous = shape.vertices().back();
  for (const Vec2 vertex : shape.vertices()) {
    const Vec2 edge = vertex - previous;
    previous = vertex;
    if (edge.x == 0 || edge.y == 0) continue;
    add_slanted_face(Vec2{edge.y, -edge.x} * (1 / length(edge)), vertex - origin, half_size);
  }
}

Obstacle Obstacle::of(const Body& body, Vec2 origin, Vec2 half_size) {
  if (body.shape == ShapeKind::polygon || (body.shape == ShapeKind::box && body.angle != 0)) {
    return {outline(body), origin, half_size};
  }
  Obstacle obstacle(bounds_of(body), origin, half_size);
  if (body.shape != ShapeKind::circle) return obstacle;

  // Only the quarter that faces the box can meet a corner of it, so all the faces go there.
  constexpr float step = half_turn / 2 / (Polygon::max_vertices + 1);
  const Vec2 centre = body.position - origin;
  for (std::size_t face = 1; face <= Polygon::max_vertices; ++face) {
    const Vec2 axis = direction_of(step * face);
    const Vec2 normal{std::copysign(axis.x, -centre.x), std::copysign(axis.y, -centre.y)};
    obstacle.add_slanted_face(normal, centre + normal * (body.size.x / 2), half_size);
  }
  return obstacle;
}

void Obstacle::add_slanted_face(Vec2 normal, Vec2 point_on_face, Vec2 half_size) {
  const float growth = std::abs(normal.x) * half_size.x + std::abs(normal.y) * half_size.y;
  faces_[face_count_++] = {normal, dot(normal, point_on_face) + growth};
}

Crossing Obstacle::cross(Vec2 from, Vec2 direction, float inset) const {
  Crossing crossing;
  for (const Face& face : faces()) {
    const float distance = face.distance(from) + inset;
    const float rate = dot(face.normal, direction);
    if (rate == 0) {
      if (distance >= 0) return {.leave = -infinity};
    } else if (const float time = -distance / rate; rate > 0) {
      crossing.leave = std::min(crossing.leave, time);
    } else if (time > crossing.enter) {
      crossing = {time, crossing.leave, crossing.enter, &face};
    } else {
      crossing.abreast = std::max(crossing.abreast, time);
    }
  }
  return crossing;
}

void Obstacle::shift(Vec2 offset) {
  for (Face& face : std::span(faces_.data(), face_count_)) face.offset += dot(face.normal, offset);
}

}  // namespace seamless::sim
