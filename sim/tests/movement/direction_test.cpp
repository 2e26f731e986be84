// What works one way, or at one speed, works the other way and at every speed.
#include "movement/course.hpp"

namespace seamless::sim {
namespace {

using button::dash;
using button::down;
using button::jump;
using button::left;
using button::right;
using button::up;

TEST(Ladder, EndsOnAOneWayAtItsFoot) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().tiles({{5, 6}, {15, 7}}, Role::one_way).zone({{10, 7}, {11, 20}}, Role::ladder);
    course.settings.player.climb_speed = variation.speed;
    Play play(course, {10 + variation.offset, 7.7F});
    play.hold(up, 0.3F);
    EXPECT_NEAR(play.position().y, 7.7 + 0.3 * variation.speed, 0.01);
    play.hold(down, 1.5F);
    EXPECT_NEAR(play.position().y, 7.7, 0.001);
    EXPECT_TRUE(play.grounded());
  });
}

TEST(Ladder, GoesThroughAOneWayBothWays) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().tiles({{5, 4}, {15, 5}}, Role::one_way).zone({{10, 2}, {11, 8}}, Role::ladder);
    course.settings.player.climb_speed = variation.speed;
    Play play(course, {10 + variation.offset, standing_y});
    play.hold(up, 0.5F + 6 / variation.speed);
    EXPECT_NEAR(play.position().y, 8.7, 0.001);
    play.hold(down, 0.5F + 6 / variation.speed);
    EXPECT_NEAR(play.position().y, standing_y, 0.001);
  });
}

TEST(Ladder, FindsAHatchWithTheSameLeewayUpAndDown) {
  for (const float missed : {0.05F, 0.19F, 0.21F}) {
    SCOPED_TRACE(missed);
    sweep_variations([&](const Variation& variation) {
      Course course(variation);
      course.floor().tiles({{5, 5}, {10, 6}}).tiles({{11, 5}, {15, 6}});
      course.zone({{10, 2}, {11, 6}}, Role::ladder).settings.player.climb_speed = variation.speed;
      const float x = 11 - half_width + missed;
      const float seconds = 0.5F + 4 / variation.speed;
      Play going_up(course, {x, standing_y});
      going_up.hold(up, seconds);
      EXPECT_NEAR(going_up.position().y, missed < 0.2F ? 6.7 : 4.3, 0.001);
      Play going_down(course, {x, 6.7F});
      going_down.hold(down, seconds);
      EXPECT_NEAR(going_down.position().y, missed < 0.2F ? standing_y : 6.7, 0.001);
    });
  }
}

/// A one-way plank that rises to the right from (10, 5).
Course one_way_slope(const Variation& variation, float gradient) {
  const float top = 5 + 40 * gradient;
  return Course(variation).floor().polygon({{10, 4.9F}, {50, top - 0.1F}, {50, top}, {10, 5}},
                                           Role::one_way);
}

TEST(OneWay, ASlopeIsDroppedThroughUphillDownhillAndAtRest) {
  for (const float gradient : {0.0F, 0.1F, 0.5F, 1.15F}) {
    for (const Buttons way : {left, right, Buttons{}}) {
      SCOPED_TRACE(testing::Message() << "gradient " << gradient << ", buttons " << int{way});
      sweep_variations([&](const Variation& variation) {
        if (variation.merged) return;
        const float x = 30 + variation.offset;
        Play play(one_way_slope(variation, gradient), {x, 6 + (x + half_width - 10) * gradient});
        play.until(0, [&] { return play.grounded(); });
        play.hold(way, 0.45F);
        ASSERT_TRUE(play.grounded());
        play.hold(way | down | jump, 0.25F);
        play.until(way, [&] { return play.grounded(); });
        EXPECT_NEAR(play.position().y, standing_y, 0.001);
      });
    }
  }
}

TEST(OneWay, HoldsAFallAtAnySpeed) {
  for (const float gradient : {0.0F, 0.5F, 1.15F}) {
    sweep_variations([&](const Variation& variation) {
      Course course = one_way_slope(variation, gradient);
      course.settings.player.max_fall_speed = 100;
      const float standing = 5.7F + (10 + half_width) * gradient;
      Play play(course, {20, standing + 0.1F + 2 * variation.offset});
      play.push({0, -4 * variation.speed});
      play.hold(0, 1);
      EXPECT_NEAR(play.position().y, standing, 0.03) << gradient;
    });
  }
}

TEST(Steps, LowOnesAreWalkedUpAndDownWithoutLeavingTheGround) {
  for (const Vec2 step : {Vec2{0.5F, 0.125F}, Vec2{0.25F, 0.0625F}, Vec2{1, 0.19F}}) {
    SCOPED_TRACE(step);
    sweep_variations([&](const Variation& variation) {
      constexpr int steps = 8;
      const float far_foot = 12 + 2 * steps * step.x;
      Course course(variation);
      course.floor();
      for (int index = 0; index < steps; ++index) {
        const float bottom = floor_y + (variation.merged ? 0 : index * step.y);
        course.box({{10 + index * step.x, bottom},
                    {far_foot - index * step.x, floor_y + (index + 1) * step.y}});
      }
      Play play(course, {8 + variation.offset, standing_y});
      play.push({variation.speed, 0});
      play.until(right, [&] {
        EXPECT_TRUE(play.grounded()) << play.position();
        EXPECT_GE(play.velocity().x, 0.99F * variation.speed) << play.position();
        return play.position().x > far_foot + 1;
      });
      EXPECT_NEAR(play.position().y, standing_y, 0.001);
    });
  }
}

TEST(Steps, AHighOneIsFallenFrom) {
  sweep_variations([](const Variation& variation) {
    Play play(Course(variation).floor().box({{5, 2}, {10, 2.3F}}), {8 + variation.offset, 3});
    play.push({variation.speed, 0});
    play.until(right, [&] { return play.position().x > 10 + half_width; });
    EXPECT_FALSE(play.grounded());
  });
}

Course narrow_spring(const Variation& variation, float width) {
  Course course(variation);
  course.tiles({{0, 1}, {10, 2}}).box({{10, 1}, {10 + width, 2}}, Role::bounce, 12);
  return course.box({{10 + width, 1}, {40, 2}});
}

TEST(Spring, ANarrowOneIsNotRunOrDashedOver) {
  for (const int rate : {20, 60, 120}) {
    for (const float width : {0.05F, 0.25F, 1.0F}) {
      for (const Buttons buttons : {right, static_cast<Buttons>(right | dash)}) {
        SCOPED_TRACE(testing::Message() << rate << " Hz, " << width << " m, " << int{buttons});
        sweep_variations([&](const Variation& variation) {
          Course course = narrow_spring(variation, width);
          course.settings.tick_rate = rate;
          Play play(course, {8 + variation.offset, standing_y});
          play.push({variation.speed, 0});
          play.until(buttons,
                     [&] { return play.count(EventType::bounce) > 0 || play.position().x > 13; });
          ASSERT_EQ(play.count(EventType::bounce), 1);
          EXPECT_NEAR(play.apex(0) - standing_y, 12.0 * 12 / 80, 0.02);
        });
      }
    }
  }
}

TEST(Spring, LaunchesAtItsOwnSpeedHoweverHardTheLanding) {
  sweep_variations([](const Variation& variation) {
    Course course = narrow_spring(variation, 0.25F);
    course.settings.player.max_fall_speed = 100;
    Play play(course, {10.125F, 3 + variation.offset});
    play.push({0, -4 * variation.speed});
    play.until(0, [&] { return play.count(EventType::bounce) > 0; });
    EXPECT_NEAR(play.apex(0) - standing_y, 12.0 * 12 / 80, 0.02);
  });
}

TEST(Spring, ASlopingOneLaunchesAwayFromItsFace) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().polygon({{10, 2}, {14, 2}, {14, 5}}, Role::bounce);
    course.level.terrain.back().speed = 20;
    Play play(course, {8 + variation.offset, standing_y});
    play.until(right, [&] { return play.count(EventType::bounce) > 0; });
    // One tick of steering and of gravity has acted on it since.
    EXPECT_NEAR(dot(play.velocity(), {-0.6F, 0.8F}), 20, 1.2);
  });
}

}  // namespace
}  // namespace seamless::sim
