// How Seamless's shapes become Box2D's.
#pragma once

#include <cstdint>

#include <box2d/b2_math.h>
#include <box2d/b2_polygon_shape.h>

#include <seamless/sim/geometry.hpp>

namespace seamless::sim {

/// A fixture's category. Its user data is then an index into the terrain, or a body's id.
namespace category {
constexpr std::uint16_t terrain = 1U << 0U;
constexpr std::uint16_t platform = 1U << 1U;
constexpr std::uint16_t player = 1U << 2U;
constexpr std::uint16_t crate = 1U << 3U;
/// Terrain or platform.
constexpr std::uint16_t one_way = 1U << 4U;
constexpr std::uint16_t scenery = terrain | platform | one_way;
constexpr std::uint16_t bodies = player | crate;
}  // namespace category

inline b2Vec2 to_box2d(Vec2 vector) { return {vector.x, vector.y}; }
inline Vec2 from_box2d(b2Vec2 vector) { return {vector.x, vector.y}; }

// Box2D holds polygons apart by their skins less its slop. These two choose skins, and shrink a
// body's core, so that everything comes to rest exactly flush at its stated size.
b2PolygonShape scenery_shape(const Polygon& polygon);
b2PolygonShape body_shape(Vec2 size);

}  // namespace seamless::sim
