// The game of docs/things.md: players shoot slimes, which leave hearts behind.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include <seamless/sim/rules.hpp>

namespace blaster {

using namespace seamless::sim;

constexpr Buttons fire = 1U << 6U;

inline std::vector<ThingClass> classes() {
  return {
      {.name = "player",
       .fields = {{.name = "health", .min = 0, .max = 3, .initial = 3},
                  {.name = "reloading", .type = FieldType::flag, .seen_by = SeenBy::owner}}},
      {.name = "slime", .motion = Motion::controlled, .walker = {.run_speed = 2}},
      {.name = "heart", .size = {0.5F, 0.5F}, .motion = Motion::fixed, .sensor = true},
      {.name = "bolt",
       .shape = ShapeKind::circle,
       .size = {0.2F, 0.2F},
       .gravity_scale = 0,
       .sensor = true,
       .reports_contacts = true},
  };
}

inline bool is_a(const Room& room, BodyId id, std::string_view class_name) {
  const ThingClass* found = room.class_of(id);
  return found != nullptr && found->name == class_name;
}

inline Vec2 facing(const Body& body) {
  return {body.has(body_flag::facing_left) ? -1.0F : 1.0F, 0};
}

inline void spawn_slimes(Room& room) {
  const std::vector<LevelObject>& objects = room.level().objects;
  for (std::uint32_t index = 0; index < objects.size(); ++index) {
    if (objects[index].class_name != "slime") continue;
    room.spawn_thing({.class_name = "slime", .position = objects[index].position, .object = index});
  }
}

inline void patrol(Room& room, const Body& slime) {
  const Vec2 ahead = slime.position + facing(slime) * 0.7F;
  const QueryFilter terrain{.players = false, .things = false};
  const bool has_wall = room.cast({slime.position, ahead, {}, {}, terrain}).has_value();
  const bool has_floor = room.cast({ahead, ahead - Vec2{0, 1}, {}, {}, terrain}).has_value();
  const bool turns = slime.has(body_flag::grounded) && (has_wall || !has_floor);
  room.steer(slime.id, slime.has(body_flag::facing_left) != turns ? button::left : button::right);
}

inline void shoot(Room& room, const Body& player) {
  if (std::get<bool>(room.field(player.id, "reloading"))) return;
  room.spawn_thing({.class_name = "bolt",
                    .position = player.position,
                    .velocity = facing(player) * 60,
                    .owner = player.id});
  room.set_field(player.id, "reloading", true);
  room.after(0.5, [id = player.id](Room& later) { later.set_field(id, "reloading", false); });
}

inline void change_health(Room& room, PlayerId player, std::int64_t change) {
  const std::int64_t health = std::get<std::int64_t>(room.field(player, "health")) + change;
  if (health == 0) room.respawn(player);
  room.set_field(player, "health", health == 0 || health > 3 ? std::int64_t{3} : health);
}

class Blaster : public Rules {
 public:
  void on_start(Room& room) override { spawn_slimes(room); }

  void on_tick(Room& room) override {
    for (const Body& slime : room.things("slime")) patrol(room, slime);
    for (const Body& player : room.things("player")) {
      if ((room.buttons(player.id) & fire) != 0) shoot(room, player);
    }
  }

  void on_enter(Room& room, BodyId sensor, BodyId other) override {
    if (is_a(room, sensor, "slime") && is_a(room, other, "player")) {
      change_health(room, other, -1);
    } else if (is_a(room, sensor, "heart") && is_a(room, other, "player")) {
      change_health(room, other, 1);
      room.remove(sensor);
    } else if (const std::optional<Body> slime = room.body(other);
               slime && is_a(room, sensor, "bolt") && is_a(room, other, "slime")) {
      room.remove(sensor);
      room.remove(other);
      room.spawn_thing({.class_name = "heart", .position = slime->position});
    }
  }

  void on_contact(Room& room, const ThingContact& contact) override {
    if (!room.body(contact.thing)) return;
    room.emit("spark", contact.point);
    room.remove(contact.thing);
  }
};

inline Mode mode() {
  return {.name = "blaster",
          .make_rules = [] { return std::make_unique<Blaster>(); },
          .classes = classes()};
}

}  // namespace blaster
