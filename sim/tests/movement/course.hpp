// Builds small levels and plays them. A course is described as if it were run to the right, and
// is mirrored behind the scenes when its variation runs to the left.
#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <ostream>

#include <gtest/gtest.h>

#include "sim/world/world.hpp"

namespace seamless::sim {

inline std::ostream& operator<<(std::ostream& out, Vec2 vector) {
  return out << '(' << vector.x << ", " << vector.y << ')';
}

constexpr float floor_y = 2;
/// Of a player's centre, when it stands on the floor.
constexpr float standing_y = floor_y + 0.7F;
constexpr float half_width = 0.4F;
constexpr float full_jump_m = 17.0F * 17 / (2 * 40);
constexpr BodyId first_crate = max_players;

/// Every test runs twice: the second time with SEAMLESS_RIGID set, for the rigid mover.
bool rigid_players();

/// Where a test is exact for a sweep, Box2D is allowed what `rigid` says.
inline float allow(float swept, float rigid) { return rigid_players() ? rigid : swept; }

/// SEAMLESS_SEEDS=1000 makes a long hunt of the tests that are random.
int seed_count();

struct Variation {
  /// From 0 to 1, for where to start.
  float offset = 0;
  bool mirrored = false;
  float speed = 10;
  bool merged = false;
};

/// Runs `test` for starting offsets, both directions, speeds, and merged and unmerged tiles.
/// Stops at the first that fails.
void sweep_variations(const std::function<void(const Variation&)>& test);

class Course {
 public:
  explicit Course(const Variation& variation = {});

  /// Whole tiles, or one piece if the variation is merged.
  Course& tiles(const Box& area, Role role = Role::solid, float speed = 0);
  Course& floor() { return tiles({{0, 0}, {100, floor_y}}); }
  Course& box(const Box& area, Role role = Role::solid, float speed = 0);
  /// Counter-clockwise.
  Course& polygon(std::initializer_list<Vec2> points, Role role = Role::solid);
  Course& zone(const Box& area, Role role, Vec2 target = {});
  Course& platform(const Box& area, Vec2 way, float speed, bool one_way = false);
  Course& crate(Vec2 centre, Vec2 size = {1, 1});

  Vec2 point(Vec2 point) const { return {mirrored_ ? level.size.x - point.x : point.x, point.y}; }
  Vec2 vector(Vec2 vector) const { return {mirrored_ ? -vector.x : vector.x, vector.y}; }
  Buttons buttons(Buttons buttons) const;

  Level level{.size = {100, 60}};
  Settings settings;

 private:
  Polygon shape(const Box& area) const;

  bool mirrored_;
  bool merged_;
};

/// Player 0 on a course.
class Play {
 public:
  /// Starts with the centre at `start`, which is the spawn too.
  Play(const Course& course, Vec2 start);

  void step(Buttons buttons = 0);
  void hold(Buttons buttons, float seconds);
  /// Holds the buttons until `done`, calling it after each tick. Fails after a minute.
  void until(Buttons buttons, const std::function<bool()>& done);
  /// Holds the buttons until the player stops rising, and returns how high its centre got.
  float apex(Buttons buttons);
  void push(Vec2 change, BodyId id = 0) { world.push(id, course_.vector(change)); }
  void teleport(Vec2 place, BodyId id = 0) { world.teleport(id, course_.point(place)); }

  Vec2 position(BodyId id = 0) const { return course_.point(world.find(id)->position); }
  Vec2 velocity(BodyId id = 0) const { return course_.vector(world.find(id)->velocity); }
  bool has(BodyFlags flag, BodyId id = 0) const { return world.find(id)->has(flag); }
  bool grounded() const { return has(body_flag::grounded); }
  /// How far it moved in the last tick, as a velocity.
  Vec2 pace() const { return (position() - previous_) * world.settings().tick_rate; }
  /// How many have been raised so far.
  int count(EventType type) const;

  World world;
  std::vector<Event> events;

 private:
  Course course_;
  Vec2 previous_;
};

}  // namespace seamless::sim
