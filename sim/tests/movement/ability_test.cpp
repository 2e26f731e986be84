#include "movement/course.hpp"

namespace seamless::sim {
namespace {

using button::dash;
using button::down;
using button::jump;
using button::left;
using button::right;
using button::up;

Course at_rate(Course course, int tick_rate) {
  course.settings.tick_rate = tick_rate;
  return course;
}

TEST(TickRate, MakesNoDifferenceToRunningStoppingJumpingOrDashing) {
  for (const int rate : {10, 30, 60, 120, 240}) {
    SCOPED_TRACE(rate);
    sweep_variations([&](const Variation& variation) {
      const float start = 5 + variation.offset;
      const float braking = variation.speed * variation.speed / (2 * 60);
      Play play(at_rate(Course(variation).floor(), rate), {start, standing_y});
      play.hold(right, 1);
      EXPECT_NEAR(play.position().x - start, variation.speed - braking, 0.005);
      play.hold(0, 0.5F);
      EXPECT_NEAR(play.position().x - start, variation.speed, 0.005);
      EXPECT_EQ(play.velocity(), Vec2{});

      const float between_ticks = 40.0F / (8 * rate * rate);
      EXPECT_NEAR(play.apex(jump) - standing_y, full_jump_m, 0.003 + between_ticks);
      play.hold(0, 1);
      play.hold(dash, 1);
      const float after_dash = std::min(variation.speed, 24.0F);
      EXPECT_NEAR(play.position().x - start - variation.speed,
                  24 * 0.15 + after_dash * after_dash / (2 * 60), 0.01);
    });
  }
}

TEST(Jump, IsHigherTheLongerItIsHeldAtAnyTickRate) {
  for (const int rate : {30, 60, 120}) {
    for (const float held_s : {0.1F, 0.2F, 0.3F}) {
      Play play(at_rate(Course().floor(), rate), {5, standing_y});
      play.hold(jump, held_s);
      const float let_go = 17 - 40 * held_s;
      const float expected = (17 * 17 - let_go * let_go) / (2 * 40) + let_go * let_go / (2 * 100);
      EXPECT_NEAR(play.apex(0) - standing_y, expected, expected / 100);
    }
  }
}

TEST(Jump, HoldingItJumpsOnce) {
  Play play(Course().floor(), {5, standing_y});
  play.hold(jump, 3);
  EXPECT_EQ(play.count(EventType::jump), 1);
}

TEST(Jump, WorksForATenthOfASecondAfterALedge) {
  for (const int rate : {30, 60, 120}) {
    for (const int late : {0, 1}) {
      Play play(at_rate(Course().box({{0, 0}, {10, 20}}), rate), {8, 20.7F});
      play.until(right, [&] { return !play.grounded(); });
      play.hold(right, 0.1F + (late - 1.0F) / rate);
      play.step(right | jump);
      EXPECT_EQ(play.count(EventType::jump), 1 - late) << rate;
    }
  }
}

TEST(Jump, MayBePressedATenthOfASecondBeforeLanding) {
  for (const int rate : {30, 60, 120}) {
    const Course course = at_rate(Course().floor(), rate);
    Play trial(course, {5, 9});
    trial.until(0, [&] { return trial.grounded(); });
    for (const int early : {0, 1}) {
      Play play(course, {5, 9});
      play.hold(0, static_cast<float>(trial.world.tick() - early) / rate - 0.1F);
      play.hold(jump, 0.5F);
      EXPECT_EQ(play.count(EventType::jump), 1 - early) << rate;
    }
  }
}

TEST(Wall, SlowsAFallAndCanBeJumpedOff) {
  sweep_variations([](const Variation& variation) {
    Play play(Course(variation).floor().tiles({{10, 2}, {11, 30}}), {9.6F, 25 + variation.offset});
    play.hold(right, 1);
    EXPECT_TRUE(play.has(body_flag::wall_sliding));
    EXPECT_EQ(play.velocity(), (Vec2{0, -4}));
    const float from_y = play.position().y;
    play.hold(right | jump, 0.15F);
    EXPECT_EQ(play.velocity().x, -10);
    EXPECT_NEAR(play.apex(jump) - from_y, full_jump_m, 0.01);
  });
}

TEST(Dash, LastsItsTimeAndThenCoolsDown) {
  Play play(Course().floor(), {5, 20});
  for (int tick = 0; tick < 9; ++tick) {
    play.step(right | dash);
    EXPECT_EQ(play.velocity(), (Vec2{24, 0}));
  }
  play.step(right);
  EXPECT_EQ(play.velocity().x, 10);
  play.hold(right, 0.45F);
  play.step(dash);
  EXPECT_EQ(play.count(EventType::dash), 1);
  play.step(0);
  play.step(left | dash);
  EXPECT_EQ(play.velocity().x, -24);
}

Course ladder_course() {
  Course course;
  course.floor().box({{11, 7}, {20, 8}});
  for (int y = 2; y < 8; ++y) course.zone({{10, 1.0F * y}, {11, y + 1.0F}}, Role::ladder);
  return course;
}

TEST(Ladder, IsClimbedHeldStoodOnAndDescended) {
  Play play(ladder_course(), {10.5F, standing_y});
  play.hold(up, 0.5F);
  play.hold(0, 1);
  EXPECT_TRUE(play.has(body_flag::climbing));
  EXPECT_NEAR(play.position().y, standing_y + 3, 0.001);
  play.hold(up, 1);
  EXPECT_TRUE(play.grounded());
  EXPECT_NEAR(play.position().y, 8.7, 0.001);
  play.hold(down, 1.2F);
  EXPECT_TRUE(play.grounded());
  EXPECT_FALSE(play.has(body_flag::climbing));
  EXPECT_NEAR(play.position().y, standing_y, 0.001);
}

TEST(Ladder, IsJumpedOffAndFallenPast) {
  Play play(ladder_course(), {10.5F, standing_y});
  play.hold(up, 0.2F);
  const float from_y = play.position().y;
  EXPECT_NEAR(play.apex(jump) - from_y, full_jump_m, 0.01);
  play.hold(0, 1);
  EXPECT_NEAR(play.position().y, standing_y, 0.001);
}

TEST(OneWay, DoesNotTouchAJumpThatFallsShortOrComesFromTheSide) {
  sweep_variations([](const Variation& variation) {
    const float top = floor_y + full_jump_m + 0.2F;
    const Vec2 start{9 + variation.offset, standing_y};
    Course course(variation);
    Play free(course.floor(), start);
    Play play(course.tiles({{10, top - 1}, {40, top}}, Role::one_way), start);
    for (int tick = 0; tick < 70; ++tick) {
      free.step(right | jump);
      play.step(right | jump);
      ASSERT_EQ(play.position(), free.position());
    }
  });
}

TEST(OneWay, IsLandedOnFromBelowAndDroppedThroughOneAtATime) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().tiles({{5, 4}, {15, 5}}, Role::one_way).tiles({{5, 6}, {15, 7}}, Role::one_way);
    Play play(course.crate({11.5F, 7.5F}), {10 + variation.offset / 2, standing_y});
    for (const float top : {5.0F, 7.0F}) {
      play.hold(jump, 1);
      play.step();
      EXPECT_NEAR(play.position().y, top + 0.7, 0.001);
    }
    play.until(right, [&] { return play.position().x > 10.55F; });
    play.hold(0, 1);
    const Vec2 crate = play.position(first_crate);
    play.teleport({crate.x - 0.9F, 7.7F});
    play.hold(down | jump, 1);
    EXPECT_NEAR(play.position().y, 5.7, 0.001);
    EXPECT_LT(length(play.position(first_crate) - crate), 0.005);
    EXPECT_NEAR(crate.y, 7.5, 0.005);
  });
}

TEST(Nudge, GoesRoundACeilingCornerMissedByLittle) {
  for (const float missed : {0.02F, 0.19F, 0.21F}) {
    sweep_variations([&](const Variation& variation) {
      Play play(
          Course(variation).floor().tiles({{10, 4 + variation.offset}, {15, 5 + variation.offset}}),
          {10 - half_width + missed, standing_y});
      const float expected = missed < 0.2F ? standing_y + full_jump_m : 3.3F + variation.offset;
      EXPECT_NEAR(play.apex(jump), expected, 0.01) << missed;
    });
  }
}

TEST(Nudge, LiftsOntoALedgeMissedByLittle) {
  for (const float missed : {0.02F, 0.19F, 0.21F}) {
    sweep_variations([&](const Variation& variation) {
      Play play(Course(variation).floor().tiles({{10, 2}, {20, 6}}),
                {8.5F + variation.offset, 6.7F - missed});
      play.hold(right | dash, 0.15F);
      EXPECT_EQ(play.grounded(), missed < 0.2F);
      EXPECT_EQ(play.position().x > 11, missed < 0.2F);
    });
  }
}

TEST(Abilities, EachCanBeTurnedOff) {
  const auto without = [](const char* key, const char* value = "false") {
    Course course = ladder_course();
    course.box({{30, 2}, {31, 30}}).box({{40, 5}, {45, 6}}, Role::one_way);
    course.settings = with_changes(course.settings, {{key, value}});
    return course;
  };
  const auto end_of = [](const Course& course, Vec2 start, Buttons buttons) {
    Play play(course, start);
    play.hold(buttons, 0.4F);
    return play.position();
  };
  struct Case {
    const char* key;
    Vec2 start;
    Buttons buttons;
    Buttons ineffective;
  };
  for (const Case& test : {Case{"player.jump", {5, standing_y}, jump, jump},
                           Case{"player.dash", {5, standing_y}, dash, dash},
                           Case{"player.climb", {10.5F, standing_y}, up, up},
                           Case{"player.wall_slide", {29.6F, 20}, right, right},
                           Case{"player.wall_jump", {29.6F, 20}, jump, jump},
                           Case{"player.drop_through", {42, 6.7F}, down | jump, down}}) {
    const Vec2 without_it = end_of(without(test.key), test.start, test.buttons);
    EXPECT_EQ(without_it, end_of(without(test.key), test.start, test.buttons & ~test.ineffective))
        << test.key;
    EXPECT_NE(without_it, end_of(without(test.key, "true"), test.start, test.buttons)) << test.key;
  }
  Play play(without("player.nudge", "0"), {20.3F, standing_y + 1});
  play.push({0, 17});
  EXPECT_NEAR(play.apex(0), 6.3, 0.001);
}

TEST(Surfaces, IceIsSlowToStopOn) {
  Play play(Course().tiles({{0, 1}, {50, 2}}, Role::ice), {5, standing_y});
  play.push({9, 0});
  play.hold(0, 2);
  EXPECT_NEAR(play.position().x - 5, 9.0 * 9 / (2 * 60 * 0.15), 0.01);
}

TEST(Surfaces, AConveyorCarriesPlayersAndCrates) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.tiles({{0, 1}, {50, 2}}, Role::conveyor, 3).crate({10 + variation.offset, 2.5F});
    Play play(course, {5, standing_y});
    play.hold(0, 1);
    EXPECT_NEAR(play.pace().x, 3, 0.01);
    EXPECT_EQ(play.velocity().x, 3);
    EXPECT_NEAR(play.velocity(first_crate).x, 3, 0.01);
  });
}

TEST(Surfaces, ABounceLaunchesPlayersAndCratesAtItsSpeed) {
  Play play(Course().tiles({{0, 1}, {20, 2}}, Role::bounce, 24).crate({10, 4}), {5, 4});
  play.until(0, [&] { return play.count(EventType::bounce) == 1; });
  EXPECT_NEAR(play.apex(0) - standing_y, 24.0 * 24 / 80, 0.01);
  EXPECT_NEAR(play.position(first_crate).y - 2.5, 24.0 * 24 / 80, 0.4);
}

TEST(Platform, CarriesItsRiderInAnyDirectionAndLendsAJumpItsSpeed) {
  for (const Vec2 way :
       {Vec2{1, 0}, Vec2{0, 1}, Vec2{0, -1}, Vec2{0.6F, 0.8F}, Vec2{0.8F, -0.6F}}) {
    SCOPED_TRACE(way);
    sweep_variations([&](const Variation& variation) {
      const float speed = variation.speed / 5;
      Course course(variation);
      course.platform({{20, 19}, {24, 20}}, way * speed * 1.01F, speed, variation.merged);
      const Vec2 start{21 + variation.offset, 20.7F};
      Play play(course, start);
      play.until(0, [&] {
        const Vec2 offset = course.level.platforms[0].offset_at(play.world.tick(), 60);
        EXPECT_TRUE(play.grounded());
        EXPECT_LT(length(play.position() - start - course.vector(offset)), 0.005);
        return play.world.tick() == 130;
      });
      EXPECT_LT(length(play.velocity() - way * speed), 0.01);
      play.hold(jump, 0.1F);
      EXPECT_LT(length(play.velocity() - way * speed - Vec2{0, 17 - 4}), 0.01);
    });
  }
}

TEST(Platform, PushesThePlayerAlongAndUpARamp) {
  Course course;
  course.floor().polygon({{14, 2}, {24, 2}, {24, 7}}).platform({{5, 2}, {8, 12}}, {10, 0}, 4);
  Play play(course, {10, standing_y});
  play.hold(0, 2.4F);
  EXPECT_NEAR(play.position().x, 8 + 4 * 2.4 + half_width, 0.005);
  EXPECT_NEAR(play.velocity().x, 4, 0.01);
  EXPECT_EQ(play.count(EventType::crushed), 0);
}

TEST(Press, CrushesBeforeItIsAQuarterOfAMetreIn) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().platform({{8, 6}, {12, 8}}, {0, -4}, variation.speed);
    Play play(course, {9.5F + variation.offset, standing_y});
    play.until(0, [&] {
      if (play.count(EventType::crushed) > 0) return true;
      const float bottom = 6 + course.level.platforms[0].offset_at(play.world.tick(), 60).y;
      EXPECT_LT(floor_y + 1.4F - bottom, 0.25);
      EXPECT_NEAR(play.position().y, standing_y, 0.001);
      return false;
    });
    EXPECT_EQ(play.count(EventType::respawn), 1);
  });
}

TEST(Press, CrushesAgainstAWallOrACeilingToo) {
  sweep_variations([](const Variation& variation) {
    Course sideways(variation);
    sideways.floor().tiles({{12, 2}, {13, 6}}).platform({{6, 2}, {8, 5}}, {4, 0}, variation.speed);
    Course lift(variation);
    lift.tiles({{5, 6}, {15, 7}}).platform({{8, 1}, {12, 2}}, {0, 4}, variation.speed);
    for (const Course& course : {sideways, lift}) {
      Play play(course, {9.5F + variation.offset, standing_y});
      play.until(0, [&] { return play.count(EventType::crushed) > 0; });
      EXPECT_LT(play.world.tick(), 60 * 4 / variation.speed + 1);
    }
  });
}

TEST(Press, DoesNothingToAPlayerThatFits) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().platform({{8, 5}, {12, 8}}, {0, -1.6F}, variation.speed);
    const Vec2 start{9.5F + variation.offset, standing_y};
    Play play(course, start);
    play.hold(0, 4);
    EXPECT_TRUE(play.events.empty());
    EXPECT_LT(length(play.position() - start), 0.001);
  });
}

}  // namespace
}  // namespace seamless::sim
