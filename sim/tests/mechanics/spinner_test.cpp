// Platforms that spin, and hazards that move or spin.
#include <seamless/sim/random.hpp>

#include "mechanics/drawing.hpp"
#include "sim/core/shape.hpp"

namespace seamless::sim {
namespace {

Platform spinner(const Box& area, float spin) {
  return {.shapes = {Polygon::of(area)}, .path = {{}}, .spin = spin, .pivot = area.centre()};
}

TEST(Spinner, CarriesAPlayerRoundWithoutSlipping) {
  for (const float spin : {0.3F, -0.3F}) {
    Course course;
    course.floor().level.platforms = {spinner({{14, 19.5F}, {26, 20.5F}}, spin)};
    Play play(course, {24, 21.2F});
    const auto radius = [&] {
      return length(play.position() + Vec2{spin > 0 ? half_width : -half_width, -0.7F} -
                    Vec2{20, 20});
    };
    play.hold(0, 0.2F);
    const float start = radius();
    for (int tick = 0; tick < 100; ++tick) {
      play.step();
      ASSERT_TRUE(play.grounded()) << spin << " at " << tick;
    }
    EXPECT_NEAR(radius(), start, 0.05) << spin;
    EXPECT_GT((play.position().y - 21.2F) * spin, 0.5F);
    EXPECT_TRUE(play.events.empty());
  }
}

TEST(Spinner, NeverHoldsAPlayerInsideIt) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    Random random(seed);
    const auto between = [&](float low, float high) {
      return static_cast<float>(random.between(low, high));
    };
    Course course({.merged = true});
    const Platform arm = spinner({{15, 9.75F}, {25, 10.25F}}, between(-4, 4));
    course.floor().level.platforms = {arm};
    Play play(course, {between(15, 25), between(11, 16)});
    Buttons buttons = 0;
    for (int tick = 0; tick < 300; ++tick) {
      if (tick % 15 == 0) buttons = random.below(64);
      play.step(buttons);
      const Polygon box = Polygon::of(bounds_of(*play.world.find(BodyId{0})));
      ASSERT_LT(overlap_depth(box, arm.shape_at(arm.shapes[0], play.world.tick(), 60)), 0.05F)
          << "seed " << seed << ", tick " << tick;
    }
    EXPECT_EQ(play.count(EventType::crushed), 0) << "seed " << seed;
  }
}

TEST(Spinner, TipsOffACrateThatRestsOnIt) {
  Course course;
  course.floor().level.platforms = {spinner({{14, 9.5F}, {26, 10.5F}}, 0.5F)};
  const BodyId crate = draw(course, {.position = {24, 11}});
  Play play(course, {3, standing_y});
  play.hold(0, 0.5F);
  EXPECT_GT(play.position(crate).y, 11.8F);
  play.hold(0, 5);
  EXPECT_LT(play.position(crate).y, 3);
  EXPECT_EQ(play.count(EventType::ejected), 0);
}

TEST(MovingHazard, KillsAsItArrivesHoweverFast) {
  for (const float speed : {3.0F, 100.0F}) {
    Course course;
    course.floor().level.moving_hazards = {
        {{Polygon::of({{30, 2}, {30.1F, 3}})}, {{}, {-28, 0}}, speed}};
    Play play(course, {20, standing_y});
    play.until(0, [&] { return play.count(EventType::died) > 0; });
    EXPECT_NEAR(play.world.tick(), (10 - half_width) / speed * 60, 1.01);
  }
}

TEST(MovingHazard, ABladeKillsWithinItsReachAndNotBeyond) {
  for (const float spin : {1.0F, -6.0F, 19.0F}) {
    for (const float x : {23.5F, 25.6F}) {
      Course course;
      course.floor().level.moving_hazards = {spinner({{19.95F, -2}, {20.05F, 8}}, spin)};
      Play play(course, {x, standing_y});
      play.hold(0, pi / std::abs(spin));
      EXPECT_EQ(play.count(EventType::died) > 0, x < 25) << spin << " at " << x;
    }
  }
}

}  // namespace
}  // namespace seamless::sim
