#include "sim/dynamics/fixtures.hpp"

#include <algorithm>
#include <array>

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

#include "sim/core/tolerances.hpp"

namespace seamless::sim {
namespace {

static_assert(slop_m == b2_linearSlop);

/// Each of two shapes in contact makes up half of the slop.
constexpr float skin_m = slop_m / 2;

b2Fixture* add_fixture(b2Body& owner, const b2Shape& shape, const FixtureOptions& options,
                       std::uint16_t collides_with) {
  b2FixtureDef definition;
  definition.shape = &shape;
  definition.userData.pointer = options.index;
  definition.density = options.density;
  definition.friction = options.friction;
  definition.restitution = options.bounciness;
  definition.filter.categoryBits = options.category;
  definition.filter.maskBits = collides_with;
  return owner.CreateFixture(&definition);
}

/// Levels and classes hold convex polygons already, so this skips b2PolygonShape::Set, with its
/// search for a hull and its assertions.
b2PolygonShape box2d_polygon(const Polygon& polygon) {
  b2PolygonShape shape;
  shape.m_radius = skin_m;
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

/// Moves each face in, and thickens the skin to match. A sharp or small polygon gives way less, so
/// that each of its edges keeps half its length.
void shrink_core(b2PolygonShape& shape) {
  std::array<b2Vec2, Polygon::max_vertices> inwards{};
  const auto next = [&shape](int index) { return (index + 1) % shape.m_count; };
  for (int index = 0; index < shape.m_count; ++index) {
    const b2Vec2 before = shape.m_normals[index];
    const b2Vec2 after = shape.m_normals[next(index)];
    inwards[next(index)] = -1 / std::max(1 + b2Dot(before, after), b2_epsilon) * (before + after);
  }
  float inset = core_inset_m;
  for (int index = 0; index < shape.m_count; ++index) {
    const float edge = b2Distance(shape.m_vertices[index], shape.m_vertices[next(index)]);
    inset = std::min(inset, edge / (2 * b2Distance(inwards[index], inwards[next(index)])));
  }
  for (int index = 0; index < shape.m_count; ++index) {
    shape.m_vertices[index] += inset * inwards[index];
  }
  shape.m_radius += inset;
}

}  // namespace

b2Fixture* add_scenery_fixture(b2Body& owner, const Polygon& polygon,
                               const FixtureOptions& options) {
  const bool for_climbers = options.category == category::ladder_top;
  return add_fixture(owner, box2d_polygon(polygon), options,
                     for_climbers ? category::character : category::things);
}

void add_thing_fixture(b2Body& owner, const Body& thing, const FixtureOptions& options) {
  const std::uint16_t collides_with =
      (options.is_sensor ? 0 : category::things) |
      (thing.has(body_flag::passing_through) ? 0 : category::scenery);
  if (thing.outline != nullptr) {
    b2PolygonShape polygon = box2d_polygon(*thing.outline);
    shrink_core(polygon);
    add_fixture(owner, polygon, options, collides_with);
    return;
  }
  if (thing.shape == ShapeKind::circle) {
    b2CircleShape circle;
    circle.m_radius = thing.size.x / 2 + skin_m;
    add_fixture(owner, circle, options, collides_with);
    return;
  }
  // A core any smaller would rest on a contact that the filter takes for a ghost.
  const auto half_core = [](float side) { return std::max(side / 2 - core_inset_m, core_inset_m); };
  b2PolygonShape box;
  box.SetAsBox(half_core(thing.size.x), half_core(thing.size.y));
  box.m_radius = core_inset_m + skin_m;
  add_fixture(owner, box, options, collides_with);
}

}  // namespace seamless::sim
