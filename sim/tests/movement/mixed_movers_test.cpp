// Player 0 has the mover under test, and player 1 has the other.
#include "movement/course.hpp"

namespace seamless::sim {
namespace {

using button::dash;
using button::jump;
using button::right;

Play pair_at(Course course, Vec2 first, Vec2 second) {
  course.floor().tiles({{30, 2}, {31, 9}}).settings.player.collide = true;
  Play play(course, first);
  PlayerSettings other = course.settings.player;
  other.rigid = !other.rigid;
  play.world.add_player(1, course.point(second));
  play.world.set_player_settings(1, other);
  return play;
}

TEST(MixedMovers, OnePushesTheOtherUpToAWall) {
  sweep_variations([](const Variation& variation) {
    Play play = pair_at(Course(variation), {26 + variation.offset, standing_y}, {29, standing_y});
    play.until(right, [&] {
      // Each may sink into the other for as long as it takes Box2D to see it.
      EXPECT_GT(play.position(1).x - play.position().x, 2 * half_width - 0.05F);
      return play.world.tick() == 300;
    });
    EXPECT_NEAR(play.position(1).y, standing_y, 0.001);
    EXPECT_NEAR(play.position().x, play.position(1).x - 2 * half_width, 0.02);
    if (variation.speed > 2) {
      EXPECT_NEAR(play.position(1).x, 30 - half_width, 0.01);
    }
  });
}

TEST(MixedMovers, OneCarriesTheOther) {
  Play play = pair_at(Course(), {10, standing_y}, {10, 6});
  play.hold(0, 1);
  for (int tick = 0; tick < 90; ++tick) {
    play.step(right | (tick > 20 ? jump : 0));
    ASSERT_LT(length(play.position(1) - play.position() - Vec2{0, 1.4F}), 0.02) << tick;
  }
  EXPECT_GT(play.position().x, 20);
}

TEST(MixedMovers, ADashKnocksTheOtherBack) {
  for (const float gap : {0.0F, 2.0F}) {
    Play play = pair_at(Course(), {10, standing_y}, {10.8F + gap, standing_y});
    play.hold(0, 0.1F);
    play.until(dash, [&] { return play.velocity(1).x > 0; });
    EXPECT_EQ(play.velocity(1).x, 18);
  }
}

TEST(MixedMovers, APlayerChangesMoverInItsStride) {
  sweep_variations([](const Variation& variation) {
    const Course course = Course(variation).floor();
    Play steady(course, {5 + variation.offset, standing_y});
    Play changing(course, {5 + variation.offset, standing_y});
    PlayerSettings settings = course.settings.player;
    for (int tick = 0; tick < 100; ++tick) {
      settings.rigid = tick / 7 % 2 == 0;
      changing.world.set_player_settings(0, settings);
      for (Play* play : {&steady, &changing}) play->step(right | (tick > 30 ? jump : 0));
      ASSERT_LT(length(changing.position() - steady.position()), 0.02) << tick;
    }
  });
}

}  // namespace
}  // namespace seamless::sim
