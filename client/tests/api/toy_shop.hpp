// A level and a mode with one of everything that a game can draw.
#pragma once

#include <string>

#include "game/playground.hpp"
#include "scripted_mode.hpp"

namespace seamless::client {

inline void add_objects_and_art(sim::Level& level) {
  level.objects = {{.id = "31",
                    .class_name = "gate",
                    .name = "North",
                    .layer = "Things",
                    .position = {20.5F, 3},
                    .size = {1, 4},
                    .properties = {{"heavy", true},
                                   {"toll", std::int64_t{1} << 60},
                                   {"volume", 0.5},
                                   {"sign", std::string("Keep out")},
                                   {"friend", sim::ObjectReference{1}},
                                   {"exit", sim::Vec2{3, 4}},
                                   {"code", std::string("1234"), true}}},
                   {.id = "32",
                    .class_name = "ball",
                    .shape = sim::ObjectShape::ellipse,
                    .position = {7, 12},
                    .size = {1, 1},
                    .angle = 0.5F,
                    .tile = sim::LevelTile{.index = 1, .flip_y = true}},
                   {.id = "33",
                    .class_name = "sail",
                    .shape = sim::ObjectShape::polyline,
                    .points = {{1, 2}, {3, 4}}}};
  level.tilesets = {{.name = "toys",
                     .image = "toys.png",
                     .tile_count = 4,
                     .columns = 2,
                     .tile_width = 8,
                     .tile_height = 8},
                    {.name = "walls",
                     .image = "art/walls.png",
                     .first_index = 4,
                     .tile_count = 6,
                     .columns = 3,
                     .tile_width = 8,
                     .tile_height = 16,
                     .margin = 1,
                     .spacing = 2}};
  level.tile_layers = {{.name = "Back",
                        .opacity = 0.5F,
                        .cells = {{{2, 3}, {.index = 9, .flip_x = true, .flip_diagonal = true}}}}};
  level.pixels_per_metre = 8;
}

/// The yard. From the first spawn to the right come a key, a switch that needs it, and a gate.
inline sim::Level toy_shop() {
  using sim::Polygon;
  using sim::Role;
  sim::Level level = yard();
  level.spawns = {{10, 1}};
  level.devices = {
      {.role = Role::pickup, .shapes = {Polygon::of({{13, 1}, {14, 2}})}, .kind = "key"},
      {.role = Role::switch_zone,
       .shapes = {Polygon::of({{16, 1}, {17, 2}})},
       .kind = "key",
       .targets = {2},
       .time = 600},
      {.role = Role::gate,
       .shapes = {Polygon::of({{20, 1}, {21, 3}}), Polygon::of({{20, 3}, {21, 5}})},
       .object = 0},
      {.role = Role::wind, .shapes = {Polygon::of({{34, 1}, {36, 9}})}, .acceleration = {-2, 30}}};
  level.platforms = {{.shapes = {Polygon::of({{24, 14}, {28, 15}})},
                      .path = {{0, 0}},
                      .spin = 1,
                      .pivot = {26, 14.5F},
                      .object = 2}};
  level.moving_hazards = {
      {.shapes = {Polygon::of({{30, 16}, {31, 17}})}, .path = {{0, 0}, {4, 0}}, .speed = 2}};
  level.crates = {
      {.position = {7, 12}, .size = {1, 1}, .tag = 7, .shape = sim::ShapeKind::circle, .object = 1},
      {.position = {4, 2},
       .size = {2, 2},
       .shape = sim::ShapeKind::polygon,
       .outline = {{{{-1, -0.5F}, {1, -0.5F}, {0, 1}}}, 3}}};
  level.joints = {{.role = Role::tether,
                   .first = first_crate,
                   .first_anchor = {7.5F, 12},
                   .second_anchor = {10.5F, 16}}};
  add_objects_and_art(level);
  return level;
}

constexpr const char* long_motto = "Too long for a string to hold within itself";

inline void run_toy_shop(sim::Room& room, sim::PlayerId sender, std::string_view message) {
  if (message == "ring") return room.emit("bell", {5, 6}, sender, 77);
  if (message == "hide") return room.set_active(sim::first_device, false);
  const sim::BodyId drone = *room.spawn_thing(
      {.class_name = "drone", .position = {12, 8}, .spin = 2, .owner = sender, .object = 2});
  room.set_field(drone, "armed", true);
  room.set_field(drone, "fuel", 0.75);
  room.set_field(drone, "motto", std::string(long_motto));
  room.set_field(sender, "pet", room.body(drone)->thing_id());
  room.set_field(sim::first_device + 2, "dents", std::int64_t{-3});
}

/// It publishes the first player's input. "ring" emits an event, "hide" takes the key away, and any
/// other message spawns a drone.
inline sim::Mode toy_shop_mode() {
  using sim::FieldType;
  const auto publish_input = [](sim::Room& room) {
    const sim::PlayerInput input = room.input(me);
    room.publish("input", std::to_string(input.buttons) + " " + std::to_string(input.stick_x) +
                              " " + std::to_string(input.stick_y) + " " +
                              std::to_string(input.aim));
  };
  sim::Mode mode = testbed::scripted_mode({publish_input, run_toy_shop});
  mode.settings = {{"input.buttons", "16"}, {"input.stick", "true"}, {"input.aim", "true"}};
  mode.classes = {{.name = "player", .fields = {{.name = "pet", .type = FieldType::reference}}},
                  {.name = "gate", .fields = {{.name = "dents"}}},
                  {.name = "drone",
                   .fields = {{.name = "armed", .type = FieldType::flag},
                              {.name = "fuel",
                               .type = FieldType::number,
                               .min = 0,
                               .max = 2,
                               .precision = 0.25,
                               .initial = 1,
                               .seen_by = sim::SeenBy::owner},
                              {.name = "motto", .type = FieldType::text},
                              {.name = "plan", .seen_by = sim::SeenBy::nobody}},
                   .shape = sim::ShapeKind::circle,
                   .motion = sim::Motion::timed,
                   .sensor = true}};
  return mode;
}

}  // namespace seamless::client
