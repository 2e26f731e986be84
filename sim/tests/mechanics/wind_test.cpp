#include "mechanics/drawing.hpp"

namespace seamless::sim {
namespace {

Course windy(Vec2 acceleration, bool starts_off = false) {
  Course course;
  draw(course.floor(), {{10, floor_y}, {90, 50}},
       {.role = Role::wind, .starts_off = starts_off, .acceleration = acceleration});
  return course;
}

TEST(Wind, AnUpdraughtLiftsAPlayerByWhatItHasOverGravity) {
  Play play(windy({0, 60}), {20, standing_y});
  play.hold(0, 1);
  EXPECT_NEAR(play.velocity().y, 20, 0.5);
  EXPECT_NEAR(play.position().y, standing_y + 10, 0.5);
}

TEST(Wind, AWeakUpdraughtOnlyRaisesAJump) {
  Play play(windy({0, 20}), {20, standing_y});
  play.hold(0, 0.5F);
  EXPECT_TRUE(play.grounded());
  EXPECT_NEAR(play.apex(button::jump) - standing_y, 2 * full_jump_m, 0.05);
}

TEST(Wind, BlowsAPlayerAlongInTheAirAndLessOnTheGround) {
  Play play(windy({10, 0}), {20, 45});
  play.hold(0, 1);
  EXPECT_NEAR(play.velocity().x, 10, 0.2);
  play.hold(0, 2);
  EXPECT_NEAR(play.pace().x, 2, 0.02);
  play.hold(button::left, 1);
  EXPECT_NEAR(play.pace().x, -8, 0.02);
}

TEST(Wind, PressesAPlayerToAWallAndNoFurther) {
  Course course = windy({200, 0});
  course.tiles({{25, 2}, {26, 20}});
  Play play(course, {20, 10});
  play.hold(0, 3);
  EXPECT_NEAR(play.position().x, 25 - half_width, 0.02);
  EXPECT_NEAR(play.position().y, standing_y, 0.02);
  EXPECT_TRUE(play.events.empty());
}

TEST(Wind, LiftsBodiesThatSleptBeforeItBlewOrWereSpawnedAtRest) {
  Course course = windy({0, 60}, true);
  const BodyId ball = draw_ball(course, {20, floor_y + 0.5F}, 1);
  Play play(course, {3, standing_y});
  play.hold(0, 2);
  ASSERT_TRUE(play.has(body_flag::grounded, ball));
  set_active(play, 0, true);
  const BodyId crate = play.world.add_crate({.position = {30, floor_y + 0.5F}}).value_or(no_body);
  play.hold(0, 1);
  EXPECT_NEAR(play.velocity(ball).y, 20, 0.5);
  EXPECT_NEAR(play.velocity(crate).y, 20, 0.5);
}

TEST(Wind, LetsACrateThatItCannotMoveSleep) {
  Course course = windy({5, 0});
  const BodyId crate = draw(course, {.position = {20, floor_y + 0.5F}});
  Play play(course, {3, standing_y});
  play.hold(0, 2);
  EXPECT_TRUE(play.has(body_flag::grounded, crate));
  EXPECT_NEAR(play.position(crate).x, 20, 0.01);
}

}  // namespace
}  // namespace seamless::sim
