// A player presses on whatever it stands on with its whole weight, and no more.
#include "movement/course.hpp"

namespace seamless::sim {
namespace {

constexpr float player_mass = 0.8F * 1.4F;
constexpr BodyId plank = first_crate;
constexpr float plank_top = 3.4F;

/// A plank 7 m long that lies level on a narrow post at x = 10.
Course seesaw(const Variation& variation = {}) {
  Course course(variation);
  course.floor().box({{9.9F, 2}, {10.1F, 3}}).crate({10, plank_top - 0.2F}, {7, 0.4F});
  return course;
}

/// How much higher the plank's right end is than its middle.
float tilt(const Play& play, const Variation& variation = {}) {
  return 3.5F * std::sin(play.world.find(plank)->angle) * (variation.mirrored ? -1 : 1);
}

TEST(Weight, TipsAPlankAndTipsItBackFromTheRaisedEnd) {
  sweep_variations([](Variation variation) {
    if (variation.speed != 10) return;
    Play play(seesaw(variation), {7.2F + variation.offset, 5});
    play.hold(0, 4);
    EXPECT_GT(tilt(play, variation), 0.9);
    // Under a swept player, the plank has gone to sleep by now.
    EXPECT_TRUE(rigid_players() || play.has(body_flag::grounded, plank));
    play.teleport({12 + variation.offset, 5.5F});
    play.hold(0, 4);
    EXPECT_LT(tilt(play, variation), -0.9);
  });
}

/// The seesaw, with a crate 2 m to the left of the post that is `share` of a player's mass.
Course balance(const Variation& variation, float share) {
  Course course = seesaw(variation);
  const float height = share * player_mass / course.settings.physics.crate_density / 2;
  return course.crate({8, plank_top + height / 2}, {2, height});
}

TEST(Weight, LiftsALighterCrateAndNotAHeavierOne) {
  for (const int rate : {30, 60, 120}) {
    for (const bool mirrored : {false, true}) {
      for (const float share : {0.5F, 1.6F}) {
        Course course = balance({.mirrored = mirrored}, share);
        course.settings.tick_rate = rate;
        Play play(course, {12, plank_top + 0.7F});
        play.hold(0, 3);
        EXPECT_GT(tilt(play, {.mirrored = mirrored}) * (share < 1 ? -1 : 1), 0.9)
            << rate << " Hz, a crate of " << share;
      }
    }
  }
}

TEST(Weight, ActsThroughTheCrateUnderfoot) {
  Course course = balance({}, 0.7F);
  Play play(course.crate({12.5F, plank_top + 0.2F}, {1, 0.4F}), {12.5F, plank_top + 1.1F});
  play.hold(0, 3);
  EXPECT_LT(tilt(play), -0.9);
}

TEST(Weight, GoesWhenThePlayerDoes) {
  for (const bool removed : {false, true}) {
    Play play(balance({}, 0.5F), {12.5F, plank_top + 0.7F});
    play.hold(0, 4);
    ASSERT_LT(tilt(play), -0.9);
    removed ? play.world.remove(0) : play.teleport({30, standing_y});
    for (int tick = 0; tick < 240; ++tick) play.world.step();
    EXPECT_GT(tilt(play), 0.9) << removed;
  }
}

TEST(Weight, DoesNotShootALightCrateAway) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().crate({10, 2.15F}, {0.3F, 0.3F});
    Play play(course, {9.65F + 0.7F * variation.offset, 3.2F});
    play.push({0, -variation.speed});
    play.hold(0, 2);
    EXPECT_LT(length(play.position(first_crate) - Vec2{10, 2.15F}), 0.05);
    EXPECT_NEAR(play.position().y, 3, 0.02);
  });
}

}  // namespace
}  // namespace seamless::sim
