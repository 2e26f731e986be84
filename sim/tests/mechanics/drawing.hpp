// Draws devices, free bodies and joints on a course.
#pragma once

#include <numbers>
#include <utility>

#include "movement/course.hpp"
#include "sim/level/device_window.hpp"

namespace seamless::sim {

constexpr float pi = std::numbers::pi_v<float>;

inline Polygon shape_on(const Course& course, const Box& area) {
  const Vec2 one = course.point(area.min);
  const Vec2 other = course.point(area.max);
  return Polygon::of(enclose({one, one}, {other, other}));
}

/// Returns its index in `Level::devices`.
inline std::uint32_t draw(Course& course, const Box& area, LevelDevice device) {
  device.shapes = {shape_on(course, area)};
  device.acceleration = course.vector(device.acceleration);
  course.level.devices.push_back(std::move(device));
  return course.level.devices.size() - 1;
}

inline BodyId draw(Course& course, Crate body) {
  body.position = course.point(body.position);
  course.level.crates.push_back(body);
  return first_crate + course.level.crates.size() - 1;
}

inline BodyId draw_ball(Course& course, Vec2 centre, float diameter, BodyMaterial material = {}) {
  return draw(course, {.position = centre,
                       .size = {diameter, diameter},
                       .shape = ShapeKind::circle,
                       .material = material});
}

/// Pins `first` to `second`, or to the level.
inline LevelJoint& draw_hinge(Course& course, Vec2 place, BodyId first, BodyId second = no_body) {
  return course.level.joints.emplace_back(
      LevelJoint{Role::hinge, first, second, course.point(place), course.point(place)});
}

inline void draw_tether(Course& course, BodyId body, Vec2 on_body, Vec2 on_level) {
  course.level.joints.push_back(
      {Role::tether, body, no_body, course.point(on_body), course.point(on_level)});
}

/// A place on the floor that a player cannot pass without touching.
inline Box post_at(float x) { return {{x, floor_y}, {x + 1, floor_y + 4}}; }

inline DeviceState state_of(const World& world, std::uint32_t device, PlayerId viewer = no_body) {
  return world.view().device(device, world.tick(), viewer);
}

inline bool is_active(const Play& play, std::uint32_t device) {
  return state_of(play.world, device).active;
}

inline void set_active(Play& play, std::uint32_t device, bool active) {
  play.world.schedule(device_id(device), {.active = active});
}

/// Holds the buttons until the device turns over, and returns how many ticks that took.
inline Tick ticks_until_turned(Play& play, std::uint32_t device, Buttons buttons = 0) {
  const Tick start = play.world.tick();
  const bool was_active = is_active(play, device);
  play.until(buttons, [&] { return is_active(play, device) != was_active; });
  return play.world.tick() - start;
}

inline void run_to(Play& play, float x) {
  const bool rightwards = x > play.position().x;
  play.until(rightwards ? button::right : button::left,
             [&] { return (play.position().x > x) == rightwards; });
}

}  // namespace seamless::sim
