#include <algorithm>
#include <numbers>

#include "sim/core/shape.hpp"
#include "sim/level/device_index.hpp"
#include "sim/level/validation_parts.hpp"

namespace seamless::sim {

Vec2 size_of(const Crate& crate) {
  if (crate.shape == ShapeKind::polygon) return size_round_origin(crate.outline);
  return crate.shape == ShapeKind::circle ? Vec2{crate.size.x, crate.size.x} : crate.size;
}

float rim_speed(const Platform& platform) {
  float radius = 0;
  for (const Polygon& shape : platform.shapes) {
    for (const Vec2 corner : shape.vertices())
      radius = std::max(radius, length(corner - platform.pivot));
  }
  return radius * std::abs(platform.spin);
}

namespace validation {
namespace {

void check_platform(const Subject& subject, const Platform& platform) {
  subject.check_shapes(platform.shapes);
  subject.check_speed(platform.speed);
  subject.require(platform.speed >= 0, "has a negative speed");
  subject.require(!platform.path.empty() && platform.path[0] == Vec2{},
                  "has a path that does not start at the offset 0, 0");
  check_count(platform.path.size(), level_limit::path_points, "points in one platform's path");
  for (const Vec2 offset : platform.path) {
    subject.require(within(offset, level_limit::side_m), "has a path that is not within 8 km");
  }
  subject.check_spin(platform.spin);
  subject.check_point(platform.pivot);
  subject.require(rim_speed(platform) <= level_limit::speed_m_s,
                  "has a spin that takes a corner round at over 100 m/s");
  subject.check_object(platform.object);
}

void check_crate(const Subject& subject, const Crate& crate) {
  subject.check_point(crate.position);
  subject.check_angle(crate.angle);
  subject.check_object(crate.object);
  subject.require(crate.shape <= ShapeKind::polygon, "has an unknown kind of shape");
  if (crate.shape == ShapeKind::polygon) {
    subject.check_shapes({&crate.outline, 1});
    subject.require(holds_origin(crate.outline), "has an outline that is not round its centre");
  }
  const Vec2 size = size_of(crate);
  subject.require(within(size, level_limit::largest_crate_m) &&
                      std::min(size.x, size.y) >= level_limit::smallest_crate_m,
                  "has a side that is not between 0.05 and 100 m");

  const BodyMaterial& material = crate.material;
  subject.require(
      between(material.density.value_or(1), level_limit::least_density, level_limit::most_density),
      "has a density that is not between 0.01 and 100");
  subject.require(between(material.friction.value_or(0), 0, level_limit::most_friction),
                  "has a friction that is not between 0 and 10");
  subject.require(between(material.bounciness, 0, 1),
                  "has a bounciness that is not between 0 and 1");
}

void check_device(const Subject& subject, const LevelDevice& device) {
  subject.require(
      device.role == Role::hazard || (device.role >= Role::pickup && device.role <= Role::wind),
      "has a role that a device cannot have");
  subject.check_shapes(device.shapes);
  subject.check_object(device.object);
  subject.require(is_terrain(device.surface), "has a surface that terrain cannot have");
  subject.check_speed(device.speed);
  subject.check_name(device.kind);
  for (const float seconds : {device.time, device.delay, device.respawn}) {
    subject.require(between(seconds, 0, level_limit::time_s),
                    "has a time that is not between 0 and 3600 s");
  }
  subject.require(within(device.acceleration, level_limit::wind_m_s2),
                  "has an acceleration that is not within 500 m/s²");
  subject.require(!device.each || device.role == Role::pickup,
                  "is for each player, but is no pickup");
  subject.require(device.targets.empty() || device.role == Role::switch_zone,
                  "has a target, but is no switch");
  const std::vector<LevelDevice>& devices = subject.level.devices;
  for (const std::uint32_t target : device.targets) {
    subject.require(target < devices.size() && is_switchable(devices[target].role),
                    "has a target that is not a gate, wind or hazard among the devices");
  }
}

void check_joint_end(const Subject& subject, BodyId body, Vec2 anchor) {
  const std::vector<Crate>& crates = subject.level.crates;
  subject.require(body >= max_players && body < max_players + crates.size(),
                  "holds a body that is not one of the level's crates");
  subject.require(
      within(anchor - crates[body - max_players].position, level_limit::largest_crate_m),
      "holds a body more than 100 m from its centre");
}

void check_joint(const Subject& subject, const LevelJoint& joint) {
  subject.require(joint.role == Role::hinge || joint.role == Role::tether,
                  "has a role that a joint cannot have");
  check_joint_end(subject, joint.first, joint.first_anchor);
  if (joint.second != no_body) check_joint_end(subject, joint.second, joint.second_anchor);
  subject.check_point(joint.second_anchor);
  subject.require(joint.first != joint.second, "ties a body to itself");
  if (joint.role == Role::hinge) {
    subject.require(joint.first_anchor == joint.second_anchor,
                    "is a hinge with two different anchors");
  } else {
    subject.require(
        length(joint.first_anchor - joint.second_anchor) >= level_limit::shortest_tether_m,
        "is a tether shorter than 0.05 m");
  }
  constexpr float half_turn = std::numbers::pi_v<float>;
  subject.require(
      between(joint.min_angle, -half_turn, joint.max_angle) && joint.max_angle <= half_turn,
      "has limits that are not in order and within half a turn");
  subject.check_spin(joint.spin);
  subject.check_object(joint.object);
}

void check_device_totals(const Level& level) {
  std::size_t shapes = 0;
  std::size_t targets = 0;
  std::size_t own_pickups = 0;
  for (const LevelDevice& device : level.devices) {
    shapes += device.shapes.size();
    targets += device.targets.size();
    own_pickups += device.each ? 1 : 0;
  }
  check_count(shapes, level_limit::device_shapes, "shapes in its devices");
  check_count(targets, level_limit::switch_targets, "targets of switches");
  check_count(own_pickups, level_limit::own_pickups, "pickups for each player");
}

}  // namespace

void check_mechanics(const Level& level) {
  check_each(level, level.platforms, "moving platform", level_limit::platforms, check_platform);
  check_each(level, level.moving_hazards, "moving hazard", level_limit::moving_hazards,
             check_platform);
  check_each(level, level.crates, "crate", level_limit::crates, check_crate);
  check_each(level, level.devices, "device", level_limit::devices, check_device);
  check_each(level, level.joints, "joint", level_limit::joints, check_joint);
  check_device_totals(level);

  const DeviceIndex index(level);
  check_count(index.pickup_kinds().size(), level_limit::pickup_kinds, "kinds of pickup");
  for (const LevelJoint& joint : level.joints) {
    check_count(index.group_of(joint.first).size(), level_limit::joined_bodies,
                "bodies joined into one group");
  }
}

}  // namespace validation
}  // namespace seamless::sim
