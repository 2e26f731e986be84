#include "mechanics/drawing.hpp"

namespace seamless::sim {
namespace {

/// A switch at x = 6 that opens a gate at x = 20.
struct Lock {
  explicit Lock(LevelDevice drawn) {
    gate = draw(course.floor(), post_at(20), {.role = Role::gate});
    drawn.role = Role::switch_zone;
    drawn.targets = {gate};
    lever = draw(course, post_at(6), std::move(drawn));
  }

  Course course;
  std::uint32_t gate = 0;
  std::uint32_t lever = 0;
};

TEST(Switch, OpensItsGateInTheTickOfTheTouchAndStays) {
  const Lock lock({});
  Play play(lock.course, {4, standing_y});
  play.until(button::right, [&] { return play.count(EventType::switched) > 0; });
  EXPECT_FALSE(is_active(play, lock.gate));
  run_to(play, 25);
  run_to(play, 4);
  EXPECT_TRUE(is_active(play, lock.lever));
  EXPECT_FALSE(is_active(play, lock.gate));
  EXPECT_EQ(play.count(EventType::switched), 1);
}

TEST(Switch, ATimedOneRunsOutAndCanBePressedAgain) {
  const Lock lock({.time = 1});
  Play play(lock.course, {4, standing_y});
  ticks_until_turned(play, lock.gate, button::right);
  EXPECT_EQ(ticks_until_turned(play, lock.gate, button::right), 60);
  play.hold(button::right, 1);
  EXPECT_NEAR(play.position().x, 20 - half_width, 0.01);
  ticks_until_turned(play, lock.gate, button::left);
  EXPECT_EQ(play.count(EventType::switched), 2);
}

TEST(Switch, ATimedOneDoesNotFlickerUnderAPlayer) {
  const Lock lock({.time = 0.25F});
  Play play(lock.course, {6.5F, standing_y});
  for (int tick = 0; tick < 100; ++tick) {
    play.step();
    ASSERT_FALSE(is_active(play, lock.gate)) << tick;
  }
  EXPECT_EQ(play.count(EventType::switched), 1);
}

TEST(Switch, AHeldOneLastsUntilTheLastHolderLeaves) {
  const Lock lock({.hold = true});
  Play play(lock.course, {6.5F, standing_y});
  play.step();
  play.world.add_player(1);
  run_to(play, 25);
  EXPECT_EQ(state_of(play.world, lock.lever).by, 1);
  play.world.vacate(1);
  play.step();
  EXPECT_TRUE(is_active(play, lock.gate));
  EXPECT_EQ(play.count(EventType::switched), 1);
}

TEST(Switch, ACrateHoldsItWhetherDrawnPushedOrSpawnedThere) {
  Lock lock({.hold = true});
  const BodyId crate = draw(lock.course, {.position = {6.5F, floor_y + 0.5F}});
  Play play(lock.course, {2, standing_y});
  play.hold(0, 2);
  EXPECT_FALSE(is_active(play, lock.gate));
  play.teleport({4, floor_y + 0.5F}, crate);
  play.step();
  EXPECT_TRUE(is_active(play, lock.gate));
  ticks_until_turned(play, lock.gate, button::right);
  EXPECT_EQ(state_of(play.world, lock.lever).by, crate);

  play.world.remove(crate);
  play.teleport({2, standing_y});
  play.hold(0, 0.5F);
  EXPECT_TRUE(is_active(play, lock.gate));
  play.world.add_crate({.position = {6.5F, floor_y + 0.5F}});
  play.step();
  EXPECT_FALSE(is_active(play, lock.gate));
}

TEST(Switch, OneThatNeedsAKeyWaitsForIt) {
  Lock lock({.kind = "key"});
  draw(lock.course, post_at(12), {.kind = "key"});
  draw(lock.course, post_at(5), {.kind = "coin"});
  Play play(lock.course, {2, standing_y});
  run_to(play, 14);
  EXPECT_TRUE(is_active(play, lock.gate));
  run_to(play, 4);
  EXPECT_FALSE(is_active(play, lock.gate));
  EXPECT_EQ(play.world.view().carried(0, "key"), 1);
}

TEST(Switch, AGateIsOpenWhileAnyOfItsSwitchesIsOn) {
  Lock lock({.time = 2});
  draw(lock.course, post_at(10), {.role = Role::switch_zone, .targets = {lock.gate}, .hold = true});
  Play play(lock.course, {4, standing_y});
  ticks_until_turned(play, lock.gate, button::right);
  EXPECT_EQ(ticks_until_turned(play, lock.gate, button::right), 120);
}

TEST(Switch, TurnsOverGatesWindAndHazardsAlike) {
  Course course;
  const auto bridge = draw(course.floor(), post_at(30), {.role = Role::gate, .starts_off = true});
  const auto fan = draw(course, post_at(40), {.role = Role::wind, .acceleration = {0, 60}});
  const auto laser = draw(course, post_at(10), {.role = Role::hazard});
  draw(course, post_at(2), {.role = Role::switch_zone, .targets = {bridge, fan, laser}});
  Play play(course, {6, standing_y});
  play.until(button::right, [&] { return play.count(EventType::died) == 1; });
  run_to(play, 2);
  play.hold(button::right, 4);
  EXPECT_EQ(play.count(EventType::died), 1);
  EXPECT_NEAR(play.position().x, 30 - half_width, 0.01);
  EXPECT_FALSE(is_active(play, fan));
}

TEST(Switch, InAPredictionOnlyTheOwnPlayerPressesIt) {
  const Lock lock({});
  Play play(lock.course, {4, standing_y});
  play.world.predict_for(0);
  play.world.add_player(1, Vec2{6.5F, standing_y});
  play.hold(0, 0.2F);
  EXPECT_TRUE(is_active(play, lock.gate));
  run_to(play, 25);

  // The server says that nothing was pressed.
  play.world.follow(FieldTable());
  play.hold(button::left, 1);
  EXPECT_NEAR(play.position().x, 21 + half_width, 0.01);
}

}  // namespace
}  // namespace seamless::sim
