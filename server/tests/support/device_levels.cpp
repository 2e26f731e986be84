#include "device_levels.hpp"

#include <utility>

namespace seamless::testbed {
namespace {

using sim::Box;
using sim::Level;
using sim::Polygon;
using sim::Role;
using sim::Vec2;

constexpr float yard_width = 40;

void add_terrain(Level& level, const Box& box) { level.terrain.push_back({Polygon::of(box)}); }

std::uint32_t add_device(Level& level, const Box& box, sim::LevelDevice device) {
  device.shapes = {Polygon::of(box)};
  level.devices.push_back(std::move(device));
  return level.devices.size() - 1;
}

sim::BodyId add_body(Level& level, const sim::Crate& crate) {
  level.crates.push_back(crate);
  return sim::max_players + level.crates.size() - 1;
}

Box column_at(float x) { return {{x, 1}, {x + 1, 20}}; }

/// Leaves the floor out between two places.
void dig(Level& level, float from, float to) {
  level.terrain.front().shape = Polygon::of({{0, 0}, {from, 1}});
  add_terrain(level, {{to, 0}, {yard_width, 1}});
}

void add_crumbling_tiles(Level& level, int from, int to, float top) {
  for (int tile = from; tile < to; ++tile) {
    const auto x = static_cast<float>(tile);
    add_device(level, {{x, top - 1}, {x + 1, top}},
               {.role = Role::crumble, .delay = 0.3F, .respawn = 1.5F});
  }
}

void add_gates(Level& level) {
  const std::uint32_t timed = add_device(level, column_at(14), {.role = Role::gate});
  for (const float x : {11.0F, 17.0F}) {
    add_device(level, column_at(x), {.role = Role::switch_zone, .targets = {timed}, .time = 1});
  }
  const std::uint32_t held = add_device(level, column_at(24), {.role = Role::gate});
  add_device(level, {{22, 1}, {27, 1.5F}},
             {.role = Role::switch_zone, .targets = {held}, .hold = true});
}

void shift(std::vector<Polygon>& shapes, Vec2 offset) {
  for (Polygon& shape : shapes) {
    for (std::size_t corner = 0; corner < shape.count; ++corner) shape.points[corner] += offset;
  }
}

void add_to_the_right(Level& whole, Level part) {
  const Vec2 offset{whole.size.x, 0};
  whole.size.x += part.size.x;
  whole.spawns.push_back(part.spawns.front() + offset);
  for (sim::Piece piece : part.terrain) {
    for (std::size_t corner = 0; corner < piece.shape.count; ++corner) {
      piece.shape.points[corner] += offset;
    }
    whole.terrain.push_back(piece);
  }
  const auto first_device = static_cast<std::uint32_t>(whole.devices.size());
  for (sim::LevelDevice& device : part.devices) {
    shift(device.shapes, offset);
    for (std::uint32_t& target : device.targets) target += first_device;
    whole.devices.push_back(device);
  }
  for (const auto movers : {&Level::platforms, &Level::moving_hazards}) {
    for (sim::Platform& mover : part.*movers) {
      shift(mover.shapes, offset);
      mover.pivot += offset;
      (whole.*movers).push_back(mover);
    }
  }
  for (sim::LevelJoint joint : part.joints) {
    joint.first += whole.crates.size();
    if (joint.second != sim::no_body) joint.second += whole.crates.size();
    joint.first_anchor += offset;
    joint.second_anchor += offset;
    whole.joints.push_back(joint);
  }
  for (sim::Crate crate : part.crates) {
    crate.position += offset;
    whole.crates.push_back(crate);
  }
}

}  // namespace

Level bare_yard() {
  Level level{.name = "yard", .size = {yard_width, 20}, .spawns = {{4, 1}}};
  add_terrain(level, {{0, 0}, {yard_width, 1}});
  add_terrain(level, column_at(0));
  add_terrain(level, column_at(yard_width - 1));
  return level;
}

Level pickup_level() {
  Level level = bare_yard();
  add_device(level, {{10, 1.5F}, {10.5F, 2}}, {.kind = "coin", .respawn = 2});
  add_device(level, {{14, 1.5F}, {14.5F, 2}}, {.kind = "gem", .each = true});
  return level;
}

Level key_level() {
  Level level = bare_yard();
  const std::uint32_t gate = add_device(level, column_at(14), {.role = Role::gate});
  add_device(level, {{8, 1.5F}, {8.5F, 2}}, {.kind = "key"});
  add_device(level, column_at(13), {.role = Role::switch_zone, .kind = "key", .targets = {gate}});
  return level;
}

Level gate_level() {
  Level level = bare_yard();
  add_gates(level);
  return level;
}

Level crumble_level() {
  Level level = bare_yard();
  dig(level, 8, 16);
  add_crumbling_tiles(level, 8, 16, 1);
  return level;
}

Level breakable_level() {
  Level level = bare_yard();
  add_device(level, column_at(10), {.role = Role::breakable, .respawn = 2});
  return level;
}

Level wind_level() {
  Level level = bare_yard();
  add_device(level, {{8, 1}, {20, 8}}, {.role = Role::wind, .acceleration = {-5, 70}});
  return level;
}

Level spinning_platform_level() {
  Level level = bare_yard();
  level.platforms.push_back({.shapes = {Polygon::of({{8, 0.6F}, {16, 1}})},
                             .path = {{0, 0}},
                             .spin = -1,
                             .pivot = {12, 0.8F}});
  return level;
}

Level moving_hazard_level() {
  Level level = bare_yard();
  level.moving_hazards.push_back({.shapes = {Polygon::of({{12, 1}, {13, 2}})},
                                  .path = {{0, 0}, {6, 0}},
                                  .speed = 4,
                                  .spin = 3,
                                  .pivot = {12.5F, 1.5F}});
  return level;
}

Level seesaw_level() {
  Level level = bare_yard();
  add_terrain(level, {{1, 1}, {8, 3}});
  level.spawns = {{4, 3}};
  const Vec2 pivot{11.2F, 2.5F};
  level.joints.push_back({.first = add_body(level, {.position = pivot, .size = {6, 0.3F}}),
                          .first_anchor = pivot,
                          .second_anchor = pivot,
                          .limited = true,
                          .min_angle = -0.4F,
                          .max_angle = 0.4F});
  return level;
}

Level tether_level() {
  Level level = bare_yard();
  const sim::Crate ball{.position = {12, 2}, .size = {1.2F, 1.2F}, .shape = sim::ShapeKind::circle};
  level.joints.push_back({.role = Role::tether,
                          .first = add_body(level, ball),
                          .first_anchor = ball.position,
                          .second_anchor = {12, 7}});
  return level;
}

Level bridge_level() {
  constexpr int planks = 6;
  constexpr float length = 1.5F;
  Level level = bare_yard();
  add_terrain(level, {{1, 1}, {7.9F, 4}});
  add_terrain(level, {{17.1F, 1}, {39, 4}});
  level.spawns = {{4, 4}};
  const auto pin = [&](sim::BodyId first, sim::BodyId second, Vec2 point) {
    level.joints.push_back({Role::hinge, first, second, point, point});
  };
  sim::BodyId previous = sim::no_body;
  for (int index = 0; index < planks; ++index) {
    const Vec2 start{8 + length * static_cast<float>(index), 3.85F};
    const sim::BodyId plank = add_body(level, {.position = start + Vec2{length / 2, 0},
                                               .size = {length, 0.3F},
                                               .material = {.density = 2}});
    pin(plank, std::exchange(previous, plank), start);
  }
  pin(previous, sim::no_body, {17, 3.85F});
  return level;
}

Level gates_and_crumbles_level() {
  Level level = gate_level();
  dig(level, 6, 10);
  add_crumbling_tiles(level, 6, 10, 1);
  add_crumbling_tiles(level, 18, 22, 3);
  add_crumbling_tiles(level, 28, 36, 2);
  return level;
}

Level every_device_level() {
  Level whole{.name = "devices", .size = {0, 20}};
  for (const auto part :
       {pickup_level, key_level, gate_level, crumble_level, breakable_level, wind_level,
        spinning_platform_level, moving_hazard_level, seesaw_level, tether_level, bridge_level}) {
    add_to_the_right(whole, part());
  }
  return whole;
}

}  // namespace seamless::testbed
