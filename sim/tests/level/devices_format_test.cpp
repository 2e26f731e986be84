// Devices, joints, objects and tile art in a compiled level.
#include <cmath>
#include <functional>

#include <gmock/gmock.h>
#include <level_generated.h>

#include "sim/level/compiled_level.hpp"
#include "sim/level/validate.hpp"

namespace seamless::sim {
namespace {

using Change = std::function<void(Level&)>;

constexpr Polygon box = Polygon::of({{1, 1}, {3, 2}});
constexpr Polygon wedge{{Vec2{-1, -1}, {2, -1}, {-1, 2}}, 3};

/// All that a client of version 1 can play on, though it knows nothing of the most of it.
Level harmless() {
  return {
      .size = {20, 10},
      .zones = {{.role = Role::goal, .shapes = {box}, .object = 1}},
      .platforms = {{.shapes = {box}, .path = {{}}, .object = 0}},
      .crates = {{.position = {5, 5}, .object = 1}},
      .spawns = {{2, 2}},
      .devices = {{.shapes = {box}, .object = 0, .kind = "key", .each = true, .respawn = 3},
                  {.role = Role::switch_zone, .shapes = {box, wedge}, .kind = "key", .time = 2}},
      .objects = {{"7",
                   "key",
                   "Schlüssel",
                   "Things",
                   ObjectShape::polyline,
                   {2, 3},
                   {4, 5},
                   0.5F,
                   {{1, 2}, {3, 4}},
                   LevelTile{9, true, false, true},
                   {{"shiny", true},
                    {"worth", std::int64_t{1} << 60},
                    {"weight", 0.1},
                    {"sign", std::string("two\nlines")},
                    {"opens", ObjectReference{1}},
                    {"home", Vec2{6, 7}}}},
                  {.id = "8", .tile = LevelTile{}}},
      .tilesets = {{"ground", "art/ground.png", 0, 8, 4, 16, 24, 1, 2}, {"key", "key.png", 9, 1}},
      .tile_layers = {{"Back",
                       false,
                       0.5F,
                       {{{0, 0}, {1}},
                        {{1, 0}, {2, false, true}},
                        {{2, 0}, {3}},
                        {{2.1F, 0}, {7}},
                        {{0, 1}, {9}}}},
                      {"Empty"}},
      .pixels_per_metre = 70};
}

Level with_everything() {
  Level level = harmless();
  level.platforms[0].spin = -2;
  level.platforms[0].pivot = {2, 1};
  level.moving_hazards = {{{wedge}, {{0, 0}, {4, 1}}, 3, true, false, 1, {1, 1}, 1}};
  level.devices[1].targets = {2, 3};
  level.devices[1].hold = true;
  level.devices.push_back({.role = Role::gate,
                           .shapes = {box},
                           .starts_off = true,
                           .surface = Role::conveyor,
                           .speed = 4});
  level.devices.push_back({.role = Role::wind, .shapes = {wedge}, .acceleration = {1, 50}});
  level.devices.push_back({.role = Role::crumble, .shapes = {box}, .delay = 0.5F});
  level.crates.push_back(
      {.position = {7, 5}, .shape = ShapeKind::circle, .material = {2, 0, 0.5F}});
  level.crates.push_back(
      {.position = {9, 5}, .size = {4, 4}, .shape = ShapeKind::polygon, .outline = wedge});
  level.joints = {{Role::hinge, 64, no_body, {5, 5}, {5, 5}, true, -1, 0.5F, 2, 0},
                  {Role::tether, 65, 66, {7, 5}, {9, 5}}};
  return level;
}

TEST(DevicesFormat, DecodesToTheSameLevel) {
  for (const Level& level : {harmless(), with_everything()}) {
    const SharedLevel sent = compile_level(level);
    const SharedLevel received = decode_level(sent->bytes);
    EXPECT_TRUE(received->level == level);
    EXPECT_EQ(received->format_version, sent->format_version);
    EXPECT_TRUE(sent->secrets.empty());
  }
}

TEST(DevicesFormat, StaysVersion1UntilMovementNeedsMore) {
  const SharedLevel plain = compile_level(harmless());
  EXPECT_EQ(plain->format_version, 1);
  // A reader of version 1 would take any further shape for decoration.
  EXPECT_EQ(schema::GetLevel(plain->bytes.data())->shape_point_counts()->size(), 2);

  std::vector<Change> changes = {
      [](Level& level) { level.platforms[0].spin = 1; },
      [](Level& level) { level.moving_hazards = level.platforms; },
      [](Level& level) { level.crates[0].shape = ShapeKind::circle; },
      [](Level& level) { level.crates[0].material.friction = 0; },
      [](Level& level) { level.joints = {{.first = 64}}; },
  };
  for (const Role role : {Role::gate, Role::crumble, Role::breakable, Role::wind, Role::hazard}) {
    changes.emplace_back([role](Level& level) { level.devices[1].role = role; });
  }
  for (std::size_t change = 0; change < changes.size(); ++change) {
    Level level = harmless();
    changes[change](level);
    const SharedLevel compiled = compile_level(level);
    EXPECT_EQ(compiled->format_version, 2) << change;
    EXPECT_EQ(schema::GetLevel(compiled->bytes.data())->format_version(), 2) << change;
  }
}

TEST(DevicesFormat, SecretsLeaveNoTraceInWhatClientsGet) {
  Level level = harmless();
  std::vector<ObjectProperty>& properties = level.objects[0].properties;
  const ObjectProperty secret{"code", std::string("swordfish"), true};
  properties.insert(properties.begin(), secret);
  const SharedLevel compiled = compile_level(level);

  EXPECT_EQ(compiled->bytes, compile_level(harmless())->bytes);
  EXPECT_TRUE(compiled->level.objects[0].properties.back() == secret);
  const SharedLevel replayed = decode_level(compiled->bytes, compiled->secrets);
  EXPECT_TRUE(replayed->level == compiled->level);
  EXPECT_EQ(replayed->secrets, compiled->secrets);

  const Level without_objects{.size = {1, 1}, .spawns = {{}}};
  EXPECT_THROW(decode_level(compile_level(without_objects)->bytes, compiled->secrets), LevelError);
  EXPECT_THROW(decode_level(compiled->bytes, compiled->bytes), LevelError);
}

TEST(DevicesFormat, RefusesSharedTextThatWouldUnfold) {
  flatbuffers::FlatBufferBuilder builder;
  const std::string text(60'000, 'x');
  const std::vector properties(
      1000,
      schema::CreatePropertyDirect(builder, "", schema::PropertyType::Text, 0, 0, text.c_str()));
  const std::vector<std::uint32_t> owners(1000, 0);
  builder.Finish(schema::CreateSecretsDirect(builder, 1, &properties, &owners), "SLVS");
  EXPECT_THROW(decode_level(compile_level(harmless())->bytes,
                            {builder.GetBufferPointer(), builder.GetSize()}),
               LevelError);
}

void chain(Level& level, BodyId bodies) {
  level.crates.assign(bodies, {});
  level.joints.clear();
  for (BodyId id = max_players + 1; id < max_players + bodies; ++id) {
    level.joints.push_back({.first = id, .second = static_cast<BodyId>(id - 1)});
  }
}

TEST(DevicesFormat, RefusesWhatBreaksALimitAndSaysWhich) {
  const std::vector<std::pair<Change, std::string>> faults = {
      {[](Level& level) { level.devices[0].role = Role::goal; }, "device 0 has a role"},
      {[](Level& level) { level.devices[0].shapes.clear(); }, "no shape"},
      {[](Level& level) { level.devices[0].object = 2; }, "an object that the level lacks"},
      {[](Level& level) { level.devices[0].respawn = NAN; }, "a time"},
      {[](Level& level) { level.devices[0].targets = {2}; }, "is no switch"},
      {[](Level& level) { level.devices[1].targets = {4}; }, "not a gate, wind or hazard"},
      {[](Level& level) { level.devices[1].targets = {5}; }, "not a gate, wind or hazard"},
      {[](Level& level) { level.devices[2].surface = Role::ladder; }, "a surface"},
      {[](Level& level) { level.devices[3].acceleration.y = 501; }, "an acceleration"},
      {[](Level& level) { level.devices.resize(1029, level.devices[0]); }, "1025 pickups for each"},
      {[](Level& level) { level.platforms[0].spin = 20.1F; }, "within 20 radians"},
      {[](Level& level) { level.moving_hazards[0].pivot.x = 200; }, "over 100 m/s"},
      {[](Level& level) { level.crates[1].material.density = 0; }, "a density"},
      {[](Level& level) { level.crates[2].outline = box; }, "not round its centre"},
      {[](Level& level) { level.joints[0].first = 3; }, "not one of the level's crates"},
      {[](Level& level) { level.joints[1].second = 67; }, "not one of the level's crates"},
      {[](Level& level) { level.joints[1].second = 65; }, "to itself"},
      {[](Level& level) {
         level.joints[1].second_anchor = {7, 5};
       },
       "shorter than"},
      {[](Level& level) { level.joints[0].min_angle = 1; }, "limits"},
      {[](Level& level) { chain(level, 65); }, "65 bodies joined"},
      {[](Level& level) { level.objects[0].properties[2].value = double{NAN}; }, "finite"},
      {[](Level& level) { level.objects[0].properties[4].value = ObjectReference{2}; }, "refers"},
      {[](Level& level) { level.objects[0].name = "\x1b[2J"; }, "printable"},
      {[](Level& level) { level.tile_layers[0].cells[0].tile.index = 8; }, "in no tileset"},
      {[](Level& level) { level.tilesets[1].first_index = 7; }, "starts before"},
      {[](Level& level) { level.tilesets[0].columns = 0; }, "no columns"},
      {[](Level& level) { level.pixels_per_metre = 0; }, "pixels per metre"},
  };
  for (const auto& [fault, message] : faults) {
    Level level = with_everything();
    fault(level);
    EXPECT_THAT([&level] { compile_level(level); },
                testing::ThrowsMessage<LevelError>(testing::HasSubstr(message)));
  }
  Level longest = with_everything();
  chain(longest, level_limit::joined_bodies);
  EXPECT_EQ(compile_level(longest)->devices.group_of(max_players).size(), 64);
}

}  // namespace
}  // namespace seamless::sim
