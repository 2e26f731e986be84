#include "mechanics/drawing.hpp"

namespace seamless::sim {
namespace {

TEST(Pickup, GoesInTheTickOfTheTouchAndCountsOnce) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.tiles({{0, 0}, {20, floor_y}});
    const auto coin = draw(course, post_at(6), {.kind = "coin"});
    Play play(course, {4 + variation.offset, standing_y});
    play.until(button::right, [&] {
      const float reach = play.position().x + half_width - 6;
      if (std::abs(reach) > 0.01F) {
        EXPECT_EQ(is_active(play, coin), reach < 0) << reach;
      }
      return play.position().x > 9;
    });
    EXPECT_EQ(play.count(EventType::pickup), 1);
    EXPECT_EQ(play.world.view().carried(0, "coin"), 1);
    EXPECT_EQ(state_of(play.world, coin).by, 0);
  });
}

TEST(Pickup, NoRunnerIsTooFastForIt) {
  Course course({.speed = 100, .merged = true});
  course.settings.player.acceleration = 100'000;
  course.floor();
  for (int index = 0; index < 50; ++index) {
    draw(course, Box::around({20 + 0.37F * index, standing_y}, {0.1F, 0.1F}), {.kind = "coin"});
  }
  Play play(course, {4, standing_y});
  run_to(play, 50);
  EXPECT_EQ(play.world.view().carried(0, "coin"), 50);
}

TEST(Pickup, IsBackAfterItsTime) {
  Course course;
  const auto gem = draw(course.floor(), post_at(6), {.kind = "gem", .respawn = 2});
  Play play(course, {4, standing_y});
  ticks_until_turned(play, gem, button::right);
  EXPECT_EQ(state_of(play.world, gem).changes_at, play.world.tick() + 120);
  EXPECT_EQ(ticks_until_turned(play, gem, button::right), 120);
  run_to(play, 4);
  EXPECT_EQ(play.world.view().carried(0, "gem"), 2);
}

TEST(Pickup, GoesToOnlyOneOfTwoWhoReachItTogether) {
  Course course;
  draw(course.floor(), post_at(6), {.kind = "coin"});
  Play play(course, {4, standing_y});
  play.world.add_player(1);
  play.world.set_buttons(1, button::right);
  run_to(play, 10);
  EXPECT_EQ(play.count(EventType::pickup), 1);
  EXPECT_EQ(play.world.view().carried(0, "coin") + play.world.view().carried(1, "coin"), 1);
}

TEST(Pickup, EachPlayerHasItsOwnAndSoHasTheNextOnItsSeat) {
  Course course;
  const auto star = draw(course.floor(), post_at(6), {.kind = "star", .each = true});
  Play play(course, {4, standing_y});
  World& world = play.world;
  world.add_player(1);
  run_to(play, 10);
  EXPECT_FALSE(state_of(world, star, 0).active);
  EXPECT_TRUE(state_of(world, star, 1).active);
  world.set_buttons(1, button::right);
  run_to(play, 2);
  EXPECT_EQ(world.view().carried(0, "star"), 1);
  EXPECT_EQ(world.view().carried(1, "star"), 1);

  world.vacate(1);
  EXPECT_TRUE(state_of(world, star, 1).active);
  EXPECT_EQ(world.view().carried(1, "star"), 0);
  EXPECT_FALSE(state_of(world, star, 0).active);
  set_active(play, star, true);
  EXPECT_TRUE(state_of(world, star, 0).active);
}

TEST(Pickup, OneThatStartsOffWaitsToBeTurnedOnAndThenComesBackAsAnyOther) {
  Course course;
  const auto prize =
      draw(course.floor(), post_at(6), {.starts_off = true, .kind = "prize", .respawn = 2});
  Play play(course, {4, standing_y});
  run_to(play, 10);
  EXPECT_EQ(play.count(EventType::pickup), 0);
  set_active(play, prize, true);
  ticks_until_turned(play, prize, button::left);
  EXPECT_EQ(play.count(EventType::pickup), 1);
  play.hold(button::left, 0.3F);
  EXPECT_EQ(ticks_until_turned(play, prize), 120 - 18);
}

TEST(Pickup, FiveThousandUntouchedAreNeitherStateNorLookedAt) {
  const auto hot_memory_with = [](int pickups) {
    Course course({.merged = true});
    course.floor();
    for (int index = 0; index < pickups; ++index) {
      const int row = index / 100;
      draw(course, Box::around({0.5F + index % 100, 20 + 0.75F * row}, {0.5F, 0.5F}), {});
    }
    Play play(course, {4, standing_y});
    run_to(play, 90);
    EXPECT_EQ(play.world.fields().revision(), 0);
    EXPECT_EQ(play.world.bodies().size(), 1);
    MemoryList list;
    play.world.list_hot_memory(list);
    std::size_t bytes = 0;
    for (const MemoryList::Stretch stretch : list.stretches()) bytes += stretch.size();
    return bytes;
  };
  EXPECT_EQ(hot_memory_with(5000), hot_memory_with(1));
}

}  // namespace
}  // namespace seamless::sim
