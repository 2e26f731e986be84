// How Seamless's shapes become Box2D's.
#pragma once

#include <cstdint>

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include <seamless/sim/types.hpp>

namespace seamless::sim {

/// What a fixture belongs to. Its user data is an index into the level's list of that kind, or the
/// id of a thing.
namespace category {
constexpr std::uint16_t terrain = 1U << 0U;
constexpr std::uint16_t platform = 1U << 1U;
constexpr std::uint16_t ladder_top = 1U << 2U;
constexpr std::uint16_t character = 1U << 3U;
constexpr std::uint16_t free_body = 1U << 4U;
/// A thing that is fixed or timed, and so is scenery to the others.
constexpr std::uint16_t block = 1U << 5U;

constexpr std::uint16_t scenery = terrain | platform | ladder_top | block;
constexpr std::uint16_t things = character | free_body;
}  // namespace category

inline bool is_in(const b2Fixture& fixture, std::uint16_t categories) {
  return (fixture.GetFilterData().categoryBits & categories) != 0;
}
inline std::uint32_t index_of(b2Fixture& fixture) {
  return static_cast<std::uint32_t>(fixture.GetUserData().pointer);
}

inline b2Vec2 to_box2d(Vec2 vector) { return {vector.x, vector.y}; }
inline Vec2 from_box2d(b2Vec2 vector) { return {vector.x, vector.y}; }

struct FixtureOptions {
  std::uint16_t category = 0;
  std::uint32_t index = 0;
  float density = 0;
  float friction = 0;
  float bounciness = 0;
  /// Other things pass through it.
  bool is_sensor = false;
};

// Box2D holds shapes apart by their skins less its slop. These two choose the skins, and shrink a
// thing's core, so that everything comes to rest exactly flush at its stated size.
b2Fixture* add_scenery_fixture(b2Body& owner, const Polygon& polygon,
                               const FixtureOptions& options);
void add_thing_fixture(b2Body& owner, const Body& thing, const FixtureOptions& options);

}  // namespace seamless::sim
