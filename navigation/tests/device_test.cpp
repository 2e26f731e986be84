#include <gmock/gmock.h>

#include "sketch.hpp"

namespace seamless::navigation {
namespace {

using testing::HasSubstr;

LevelDevice drawn(Role role, Box box, LevelDevice rest = {}) {
  rest.role = role;
  rest.shapes = {Polygon::of(box)};
  return rest;
}

/// Five metres high inside, over a floor whose top is at 1 m. The spawn is at 12 m and the goal at
/// the right end.
Level corridor(int metres = 40) {
  Rows rows(7, "#" + std::string(metres - 2, ' ') + "#");
  rows.front() = rows.back() = std::string(metres, '#');
  rows[5][12] = 'S';
  rows[5][metres - 2] = 'G';
  return sketch(rows);
}

/// With no floor between those two.
Level with_pit(Level level, float left, float right) {
  std::erase_if(level.terrain, [&](const Piece& piece) {
    const Vec2 centre = piece.shape.bounds().centre();
    return centre.y < 1 && centre.x > left && centre.x < right;
  });
  return level;
}

LevelDevice gate_at(float x) { return drawn(Role::gate, {{x, 1}, {x + 1, 6}}); }
LevelDevice switch_at(float x, LevelDevice rest) {
  return drawn(Role::switch_zone, {{x, 1}, {x + 1, 2}}, std::move(rest));
}

/// The key hangs behind the spawn, and the switch that needs it is on the way to the gate.
Level locked_corridor() {
  Level level = corridor();
  level.devices = {gate_at(30), switch_at(20, {.kind = "key", .targets = {0}}),
                   drawn(Role::pickup, {{3, 4}, {3.5F, 4.5F}}, {.kind = "key"})};
  return level;
}

Level crumbling_bridge() {
  Level level = with_pit(corridor(50), 16, 44);
  for (const float x : {18.0F, 23.0F, 28.0F, 33.0F, 38.0F}) {
    level.devices.push_back(
        drawn(Role::crumble, {{x, 0}, {x + 2, 1}}, {.delay = 0.3F, .respawn = 2}));
  }
  return level;
}

Platform spinner(Vec2 pivot, Vec2 size, float spin) {
  return {.shapes = {Polygon::of(Box::around(pivot, size))},
          .path = {{0, 0}},
          .spin = spin,
          .pivot = pivot};
}

int finishers(const Level& plan, const HeatOptions& options) {
  const SharedLevel level = compile_level(plan);
  const Settings settings = changed({{"player.collide", "true"}});
  return Heat(level, settings, map_routes(level, settings), options).run();
}

TEST(RouteAmongDevices, GoesBackForASwitch) {
  Level level = corridor();
  level.devices = {gate_at(30), switch_at(2, {.targets = {0}})};
  expect_finish(level);
  level.devices[1] = switch_at(33, {.targets = {0}});
  EXPECT_THAT(warning(level), HasSubstr("a gate whose key or switch is out of reach"));
}

TEST(RouteAmongDevices, FetchesTheKeyFirst) {
  Level level = locked_corridor();
  expect_finish(level);
  expect_finish(level, changed({{"player.rigid", "true"}}));
  level.devices[2].shapes = {Polygon::of({{33, 1}, {34, 2}})};
  EXPECT_NE(warning(level), "");
}

TEST(RouteAmongDevices, OpensGatesThatLeadToEachOthersSwitches) {
  Level level = corridor();
  level.devices = {gate_at(6),
                   gate_at(22),
                   gate_at(32),
                   switch_at(18, {.targets = {0}}),
                   switch_at(2, {.targets = {1}}),
                   switch_at(28, {.targets = {2}, .time = 1})};
  expect_finish(level);
}

TEST(RouteAmongDevices, SwitchesOnABridgeAndJumpsOverTheSwitchThatWouldShutAGate) {
  Level level = with_pit(corridor(50), 24, 42);
  level.devices = {drawn(Role::gate, {{24, 0}, {42, 1}}, {.starts_off = true}), gate_at(45),
                   switch_at(2, {.targets = {0}}), switch_at(17, {.targets = {1}})};
  level.devices[1].starts_off = true;
  expect_finish(level);
}

TEST(RouteAmongDevices, UsesAGateThatACrateHoldsOpen) {
  Level level = corridor();
  level.devices = {gate_at(30), switch_at(2, {.targets = {0}, .hold = true})};
  EXPECT_THAT(warning(level), HasSubstr("must be held"));
  level.crates = {{.position = {2.5F, 1.5F}}};
  EXPECT_EQ(finishers(level, {.lag = 12, .limit_s = 20}), 1);
}

TEST(RouteAmongDevices, DoesNotWarnOfMoreLocksThanItCanTrack) {
  Level level = corridor(50);
  for (std::uint32_t count = 0; count < 9; ++count) {
    level.devices.push_back(gate_at(17.0F + 3 * count));
    level.devices.push_back(switch_at(15.5F + 3 * count, {.targets = {2 * count}}));
  }
  level.devices.back() = switch_at(2, {.targets = {16}});
  EXPECT_EQ(warning(level), "");
}

TEST(RouteAmongDevices, RunsOverCrumblingFloors) {
  expect_finish(crumbling_bridge());
  EXPECT_NE(warning(with_pit(corridor(50), 16, 44)), "");
}

TEST(RouteAmongDevices, WaitsForACrumblingFloorToComeBack) {
  Level level = crumbling_bridge();
  level.devices.push_back(gate_at(6));
  level.devices.push_back(switch_at(45, {.targets = {5}}));
  level.zones = {{Role::goal, {Polygon::of({{2, 1}, {3, 2}})}}};
  expect_finish(level);
}

TEST(RouteAmongDevices, StandsStillToFallThroughAFloor) {
  Level level = sketch({"##########", "#        #", "# S      #", "#####   ##", "#        #",
                        "#        #", "# G      #", "##########"});
  level.devices = {drawn(Role::crumble, {{5, 4}, {8, 5}}, {.delay = 1.5F})};
  expect_finish(level);
}

TEST(RouteAmongDevices, DashesThroughABreakableWall) {
  Level level = corridor();
  level.devices = {drawn(Role::breakable, {{20, 1}, {22, 6}})};
  expect_finish(level);
  EXPECT_NE(warning(level, changed({{"player.dash", "false"}})), "");
}

TEST(RouteAmongDevices, TimesItsWayPastSpinningAndMovingHazards) {
  Level level = corridor(50);
  level.moving_hazards = {
      spinner({20, 3.5F}, {5, 0.4F}, 1.5F),
      spinner({29, 3.5F}, {5, 0.4F}, -2),
      {.shapes = {Polygon::of({{38, 1}, {41, 3}})}, .path = {{0, 0}, {0, 3}}, .speed = 3}};
  expect_finish(level);
}

TEST(RouteAmongDevices, CrossesAGapOnSpinningPlatforms) {
  Rows rows(9, std::string(36, ' '));
  rows.push_back(" S" + std::string(32, ' ') + "G ");
  rows.insert(rows.end(), 4, "######" + std::string(24, ' ') + "######");
  Level level = sketch(rows);
  const Settings settings = changed({{"player.dash", "false"}});
  EXPECT_NE(warning(level, settings), "");
  level.platforms = {spinner({13, 3}, {5, 0.5F}, 0.8F), spinner({23, 3}, {5, 0.5F}, -0.6F)};
  expect_finish(level, settings);
}

TEST(RouteAmongDevices, RidesTheWindAndJumpsInTheAir) {
  Rows rows(12, std::string(16, ' '));
  rows[5] = "              G ";
  rows[6] = "           =====";
  rows[11][1] = 'S';
  rows.emplace_back(16, '#');
  Level level = sketch(rows);
  EXPECT_NE(warning(level), "");
  expect_finish(level, changed({{"player.air_jumps", "1"}}));
  level.devices = {drawn(Role::wind, {{7, 1}, {10, 8}}, {.acceleration = {0, 60}})};
  expect_finish(level);
}

TEST(RouteAmongDevices, ACrowdSharesOneKeyAndOneBridgeOverABadLink) {
  const HeatOptions crowd{.racers = 8, .lag = 9, .loss = 0.1};
  EXPECT_EQ(finishers(locked_corridor(), crowd), 8);
  EXPECT_EQ(finishers(crumbling_bridge(), crowd), 8);
}

}  // namespace
}  // namespace seamless::navigation
