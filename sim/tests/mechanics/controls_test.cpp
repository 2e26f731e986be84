// Air jumps and the stick.
#include "mechanics/drawing.hpp"

namespace seamless::sim {
namespace {

TEST(AirJumps, EachIsAWholeJumpAndLandingGivesThemBack) {
  for (const int allowed : {0, 1, 3}) {
    Course course;
    course.floor().settings.player.air_jumps = allowed;
    Play play(course, {20, standing_y});
    for (int round = 1; round <= 2; ++round) {
      float highest = 0;
      for (int press = 0; press < allowed + 2; ++press) {
        highest = std::max(highest, play.apex(button::jump));
        play.step();
      }
      EXPECT_NEAR(highest - standing_y, (allowed + 1) * full_jump_m, 0.05 * (allowed + 1));
      play.hold(0, 2);
      EXPECT_EQ(play.count(EventType::jump), round * (allowed + 1));
    }
  }
}

TEST(AirJumps, AWallJumpUsesNone) {
  Course course;
  course.floor().tiles({{10, 2}, {11, 40}}).settings.player.air_jumps = 1;
  Play play(course, {10 - half_width, 30});
  play.hold(button::right, 0.2F);
  for (int press = 0; press < 3; ++press) {
    play.hold(button::left | button::jump, 0.2F);
    play.step(button::left);
  }
  EXPECT_EQ(play.count(EventType::jump), 2);
}

TEST(Stick, SetsTheShareOfTheRunningSpeedOnlyInAGameThatHasOne) {
  const auto speed_with = [](bool has_stick, PlayerInput input) {
    Course course;
    course.floor().settings.input.stick = has_stick;
    Play play(course, {50, standing_y});
    play.world.set_input(0, input);
    for (int tick = 0; tick < 30; ++tick) play.world.step();
    return play.velocity().x;
  };
  EXPECT_NEAR(speed_with(true, {.stick_x = 127}), 10, 0.01);
  EXPECT_NEAR(speed_with(true, {.stick_x = -128}), -10, 0.01);
  EXPECT_NEAR(speed_with(true, {.stick_x = 1}), 10.0 / 127, 0.01);
  EXPECT_NEAR(speed_with(true, {.buttons = button::left, .stick_x = 32}), 320.0 / 127, 0.01);
  EXPECT_NEAR(speed_with(true, {.buttons = button::left}), -10, 0.01);
  EXPECT_EQ(speed_with(false, {.stick_x = 127}), 0);
}

}  // namespace
}  // namespace seamless::sim
