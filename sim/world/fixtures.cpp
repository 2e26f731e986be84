#include "sim/world/fixtures.hpp"

#include <algorithm>

namespace seamless::sim {
namespace {

constexpr float body_inset_m = 3 * b2_linearSlop;

}  // namespace

// Levels hold convex polygons already, so this skips b2PolygonShape::Set, its search for a hull
// and its assertions.
b2PolygonShape scenery_shape(const Polygon& polygon) {
  b2PolygonShape shape;
  shape.m_radius = b2_linearSlop / 2;
  shape.m_count = polygon.count;
  for (std::size_t index = 0; index < polygon.count; ++index) {
    const Vec2 vertex = polygon.points[index];
    const Vec2 edge = polygon.points[(index + 1) % polygon.count] - vertex;
    shape.m_vertices[index] = to_box2d(vertex);
    shape.m_normals[index] = {edge.y / length(edge), -edge.x / length(edge)};
    shape.m_centroid += to_box2d(vertex * (1.0F / polygon.count));
  }
  return shape;
}

b2PolygonShape body_shape(Vec2 size) {
  // A core any smaller would rest on a contact that the filter takes for a ghost.
  const auto half_core = [](float side) { return std::max(side / 2 - body_inset_m, body_inset_m); };
  b2PolygonShape shape;
  shape.SetAsBox(half_core(size.x), half_core(size.y));
  shape.m_radius = body_inset_m + b2_linearSlop / 2;
  return shape;
}

}  // namespace seamless::sim
