#include "sim/world/device_effects.hpp"

#include <algorithm>
#include <optional>

#include "sim/character/controller_state.hpp"
#include "sim/collision/convex.hpp"

namespace seamless::sim {

void DeviceEffects::wake_if_concerned(BodyId id) {
  if (!scenery_.compiled().devices.concerns_bodies() || bodies_.bounds(id) == nowhere) return;
  const auto concerns = [this](std::uint32_t device) {
    return devices_[device].hold || devices_[device].role == Role::wind;
  };
  if (std::ranges::any_of(scenery_.device_areas_in(bodies_.bounds(id)), concerns)) bodies_.wake(id);
}

Vec2 DeviceEffects::wind_on(const Body& body) {
  Vec2 wind;
  const auto touches = [&](const Polygon& shape) {
    return sweep(Convex::of(body), {}, {shape}).has_value();
  };
  for (const std::uint32_t index : scenery_.device_areas_in(bodies_.bounds(body.id))) {
    const LevelDevice& device = devices_[index];
    if (device.role == Role::wind && scenery_.is_active(index) &&
        std::ranges::any_of(device.shapes, touches)) {
      wind += device.acceleration;
    }
  }
  return wind;
}

Vec2 DeviceEffects::wind_on(Character& character) {
  const Thing& thing = things_[character.id];
  const Box box = bounds_of(thing);
  Vec2 wind;
  std::optional<std::uint32_t> counted;
  for (const Vicinity::Entry& entry : character.vicinity.covering(box, scenery_, bodies_)) {
    if (entry.kind != Vicinity::Kind::device || entry.role != Role::wind ||
        entry.index == counted || !scenery_.is_active(entry.index) ||
        entry.obstacle(thing.position, thing.size * 0.5F).depth({}) <= graze_m) {
      continue;
    }
    counted = entry.index;
    wind += devices_[entry.index].acceleration;
  }
  return wind;
}

void DeviceEffects::blow(std::span<Character> characters) {
  if (!scenery_.compiled().devices.concerns_bodies()) return;
  for (Character& character : characters) character.wind = wind_on(character);
  for (const BodyId id : bodies_.loaded()) {
    const Thing& body = things_[id];
    const Vec2 wind = wind_on(body) * bodies_.class_of(body).gravity_scale;
    if (wind != Vec2{}) bodies_.accelerate(id, wind * (1.0F / tick_rate_));
  }
}

bool DeviceEffects::is_hit_by_moving_hazard(const Thing& thing, Vec2 start, std::uint32_t index) {
  const PlatformPoses::Pose& pose = scenery_.moving_hazards().pose(index, scenery_.tick);
  if (!pose.swept.overlaps(enclose(Box::around(start, thing.size), bounds_of(thing)))) return false;
  // This is where the move starts as the hazard sees it, standing as it does at the tick's end.
  const Vec2 from = start + pose.motion_at(start);
  return std::ranges::any_of(scenery_.level().moving_hazards[index].shapes,
                             [&](const Polygon& shape) {
                               return Obstacle(pose.place(shape), from, thing.size * 0.5F)
                                   .cross({}, thing.position - from, graze_m)
                                   .is_within_move();
                             });
}

bool DeviceEffects::hurts(Character& character) {
  const Thing& thing = things_[character.id];
  const Vec2 start = character.turn.start;
  const Box swept = enclose(Box::around(start, thing.size), bounds_of(thing));
  return std::ranges::any_of(
      character.vicinity.covering(swept, scenery_, bodies_), [&](const Vicinity::Entry& entry) {
        if (entry.kind == Vicinity::Kind::moving_hazard) {
          return is_hit_by_moving_hazard(thing, start, entry.index);
        }
        return entry.kind == Vicinity::Kind::device && entry.role == Role::hazard &&
               scenery_.is_active(entry.index) &&
               entry.obstacle(start, thing.size * 0.5F)
                   .cross({}, thing.position - start, graze_m)
                   .is_within_move();
      });
}

void DeviceEffects::follow_turn(std::uint32_t device, std::span<const Character> characters) {
  const Role role = devices_[device].role;
  const Box& area = scenery_.compiled().devices.bounds(device);
  if (role != Role::wind && !is_solid_device(role)) return;
  bodies_.wake_near(area);
  if (role == Role::wind) return;

  if (scenery_.is_active(device)) {
    bodies_.visit_in(area, [this](BodyId id) { body_life_.move_out(things_[id]); });
    for (const Character& character : characters) {
      Thing& thing = things_[character.id];
      if (!overlap(bounds_of(thing), area)) continue;
      players_.move_out(thing, EventType::crushed);
      make_precise(thing);
    }
  } else if (role != Role::gate) {
    events_.raise({.type = role == Role::crumble ? EventType::crumbled : EventType::broken,
                   .body = devices_.turned_by(device),
                   .subject = device,
                   .position = area.centre()});
  }
}

}  // namespace seamless::sim
