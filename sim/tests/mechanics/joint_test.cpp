// What hinges and tethers make: seesaws, swings, rope bridges, windmills and wrecking balls.
#include "mechanics/drawing.hpp"

namespace seamless::sim {
namespace {

constexpr BodyId plank = first_crate;

float angle_of(const Play& play, BodyId id = plank) { return play.world.find(id)->angle; }

/// An 8 m plank, pinned at its middle to the top of a post.
Course seesaw() {
  Course course;
  course.floor().box({{19.8F, 2}, {20.2F, 3.5F}});
  draw_hinge(course, {20, 3.5F}, draw(course, {.position = {20, 3.5F}, .size = {8, 0.4F}}));
  return course;
}

/// Twelve planks that hang between two ledges at y = 10, from x = 20 to x = 32.
Course rope_bridge() {
  Course course;
  course.floor().tiles({{10, 9}, {20, 10}}).tiles({{32, 9}, {45, 10}});
  BodyId previous = no_body;
  for (int index = 0; index < 12; ++index) {
    const BodyId id = draw(course, {.position = {20.5F + index, 9.875F}, .size = {1, 0.25F}});
    draw_hinge(course, {20.0F + index, 9.875F}, id, std::exchange(previous, id));
  }
  draw_hinge(course, {32, 9.875F}, previous);
  return course;
}

int count_asleep(const Play& play) {
  return static_cast<int>(std::ranges::count_if(play.world.bodies(), [](const Body& body) {
    return !body.is_player() && body.has(body_flag::grounded);
  }));
}

TEST(Seesaw, StaysLevelAndSleepsUntilAPlayerWeighsItDown) {
  Play play(seesaw(), {5, standing_y});
  play.hold(0, 2);
  EXPECT_NEAR(angle_of(play), 0, 0.001);
  EXPECT_EQ(count_asleep(play), 1);
  play.teleport({23, 4.45F});
  play.hold(0, 3);
  EXPECT_NEAR(angle_of(play), -0.333F, 0.02);
  EXPECT_LT(length(play.position(plank) - Vec2{20, 3.5F}), 0.02F);
  EXPECT_TRUE(play.grounded());
  EXPECT_NEAR(play.position().x, 23, 0.3);
}

TEST(Seesaw, TipsAsAPlayerWalksOverIt) {
  Course course = seesaw();
  course.settings.player.run_speed = 2;
  Play play(course, {17, 4.45F});
  play.hold(0, 2);
  EXPECT_GT(angle_of(play), 0.3F);
  run_to(play, 23.3F);
  play.hold(0, 1);
  EXPECT_LT(angle_of(play), -0.3F);
  run_to(play, 27);
  EXPECT_TRUE(play.events.empty());
}

TEST(Seesaw, TwoPlayersBalanceByTheirDistances) {
  const auto tilt_with = [](float other_x) {
    Play play(seesaw(), {22, 4.4F});
    play.world.add_player(1, Vec2{other_x, 4.4F});
    play.hold(0, 3);
    return angle_of(play);
  };
  EXPECT_GT(tilt_with(16.6F), 0.3F);
  EXPECT_LT(tilt_with(19.3F), -0.3F);
}

TEST(Seesaw, AFallingWeightThrowsThePlayer) {
  Play play(seesaw(), {16.8F, 4.45F});
  play.hold(0, 2);
  play.world.add_crate({.position = {23, 16}, .size = {3, 3}});
  float highest = 0;
  for (int tick = 0; tick < 120; ++tick) {
    play.step();
    highest = std::max(highest, play.position().y);
  }
  // The plank's end gets no higher than 5.2 m.
  EXPECT_GT(highest, 8);
  EXPECT_EQ(play.count(EventType::crushed), 0);
}

TEST(Hinge, KeepsToItsLimitsAlsoAfterSleeping) {
  Course course;
  LevelJoint& hinge =
      draw_hinge(course, {20, 10}, draw(course.floor(), {.position = {20, 10}, .size = {8, 0.4F}}));
  hinge.limited = true;
  hinge.min_angle = -0.2F;
  hinge.max_angle = 0.4F;
  Play play(course, {5, standing_y});
  for (const auto& [x, limit] : {std::pair(23.0F, -0.2F), {17.0F, 0.4F}, {23.0F, -0.2F}}) {
    play.teleport({x, 12.6F});
    play.hold(0, 3);
    EXPECT_NEAR(angle_of(play), limit, 0.04);
    EXPECT_GT(play.position().y, 9);
    play.teleport({5, standing_y});
    play.until(0, [&] { return count_asleep(play) == 1; });
  }
}

TEST(Swing, CarriesAPlayerToAndFro) {
  Course course;
  draw(course.floor(), {.position = {20, 6}, .size = {3, 0.4F}, .material = {.density = 2}});
  for (const float x : {18.6F, 21.4F}) draw_tether(course, plank, {x, 6}, {x, 14});
  Play play(course, {20, 6.9F});
  play.hold(0, 1);
  EXPECT_NEAR(play.position(plank).y, 6, 0.02);
  play.push({6, 0}, plank);
  float leftmost = 20;
  float rightmost = 20;
  for (int tick = 0; tick < 300; ++tick) {
    play.step();
    ASSERT_NEAR(play.position().x, play.position(plank).x, 0.3) << tick;
    ASSERT_NEAR(play.position().y - play.position(plank).y, 0.9F, 0.05) << tick;
    leftmost = std::min(leftmost, play.position().x);
    rightmost = std::max(rightmost, play.position().x);
  }
  EXPECT_LT(leftmost, 18.7F);
  EXPECT_GT(rightmost, 21.3F);
}

TEST(Tether, GoesSlackButNeverStretches) {
  Course course;
  const BodyId ball = draw_ball(course.floor(), {20, 10}, 1);
  draw_tether(course, ball, {20, 10}, {20, 15});
  Play play(course, {5, standing_y});
  play.push({3, 18}, ball);
  float shortest = 5;
  for (int tick = 0; tick < 300; ++tick) {
    play.step();
    const float span = length(play.position(ball) - Vec2{20, 15});
    ASSERT_LT(span, 5.05F) << tick;
    shortest = std::min(shortest, span);
  }
  EXPECT_LT(shortest, 2.5F);
  // It costs nothing once it hangs still.
  play.hold(0, 30);
  play.until(0, [&] { return count_asleep(play) == 1; });
}

TEST(RopeBridge, SagsUnderAPlayerWhoCrossesAtAnySpeed) {
  for (const float speed : {2.0F, 5.0F, 10.0F, 17.0F}) {
    SCOPED_TRACE(speed);
    Course course = rope_bridge();
    course.settings.player.run_speed = speed;
    Play play(course, {14, 10.7F});
    play.hold(0, 3);
    const Tick start = play.world.tick();
    float lowest = 11;
    play.until(button::right, [&] {
      lowest = std::min(lowest, play.position().y);
      return play.position().x > 34;
    });
    EXPECT_LT(lowest, 10.6F);
    EXPECT_GT(lowest, 9);
    EXPECT_LT(play.world.tick() - start, 1.25F * 60 * 20 / speed);
    EXPECT_TRUE(play.events.empty());
  }
}

TEST(RopeBridge, HoldsAPlayerWhoFallsOnItAndThenIsStill) {
  for (const float x : {21.3F, 24.0F, 26.0F, 26.5F, 29.7F}) {
    SCOPED_TRACE(x);
    Play play(rope_bridge(), {14, 10.7F});
    play.hold(0, 3);
    const float unladen = play.position(plank + static_cast<int>(x) - 20).y;
    play.teleport({x, 25});
    play.hold(0, 8);
    const Vec2 place = play.position();
    EXPECT_GT(place.y, 9);
    EXPECT_LT(play.position(plank + static_cast<int>(x) - 20).y, unladen - 0.02F);
    for (int tick = 0; tick < 60; ++tick) {
      play.step();
      ASSERT_TRUE(play.grounded());
      ASSERT_LT(length(play.position() - place), 0.05F);
    }
  }
}

TEST(RopeBridge, SleepsAndWakesAsOne) {
  Play play(rope_bridge(), {14, 10.7F});
  const auto is_asleep = [&] {
    EXPECT_EQ(count_asleep(play) % 12, 0) << play.world.tick();
    return count_asleep(play) == 12;
  };
  play.until(0, is_asleep);
  EXPECT_LT(play.world.tick(), 15 * 60);
  play.hold(0, 1);
  const Vec2 middle = play.position(plank + 6);
  play.push({0, -1}, plank);
  play.step();
  EXPECT_EQ(count_asleep(play), 0);
  play.until(0, is_asleep);
  EXPECT_LT(length(play.position(plank + 6) - middle), 0.05F);
}

TEST(RopeBridge, FallsApartWhereAPlankIsRemoved) {
  Play play(rope_bridge(), {14, 10.7F});
  play.until(0, [&] { return count_asleep(play) == 12; });
  play.hold(0, 1);
  play.world.remove(plank + 6);
  play.hold(0, 10);
  EXPECT_LT(play.position(plank + 5).y, 5);
  EXPECT_LT(play.position(plank + 7).y, 6);
  EXPECT_NEAR(play.position(plank + 5).x, 20, 0.7);
}

TEST(Windmill, TurnsAtItsSpeedAndLiftsAPlayer) {
  Course course;
  draw_hinge(course, {20, 10}, draw(course.floor(), {.position = {20, 10}, .size = {10, 0.5F}}))
      .spin = 0.4F;
  Play play(course, {24, 10.96F});
  play.hold(0, 1.5F);
  EXPECT_NEAR(angle_of(play), 0.6F, 0.02);
  EXPECT_TRUE(play.grounded());
  EXPECT_GT(play.position().y, 13);
  play.teleport({90, standing_y});
  play.hold(0, 20);
  EXPECT_NEAR(angle_of(play), 0.4F * 21.5F - 2 * pi, 0.05);
}

TEST(Windmill, AFastOneBatsAPlayerAway) {
  Course course;
  draw_hinge(course, {20, 7.3F}, draw(course.floor(), {.position = {20, 7.3F}, .size = {10, 0.5F}}))
      .spin = 4;
  Play play(course, {20.5F, standing_y});
  float fastest = 0;
  for (int tick = 0; tick < 60; ++tick) {
    play.step();
    fastest = std::max(fastest, play.velocity().x);
  }
  EXPECT_GT(fastest, 12);
  EXPECT_GT(play.position().x, 23);
  EXPECT_EQ(play.count(EventType::crushed), 0);
}

/// It swings down from the left, and passes x = 20 just above the floor at 25 m/s.
Course wrecking_ball() {
  Course course;
  draw_tether(course, draw_ball(course.floor(), {12, 11.2F}, 2, {.density = 10}), {12, 11.2F},
              {20, 11.2F});
  return course;
}

TEST(WreckingBall, ThrowsAPlayer) {
  for (const float x : {20.0F, 20.13F, 20.31F, 21.0F}) {
    Play play(wrecking_ball(), {x, standing_y});
    float fastest = 0;
    for (int tick = 0; tick < 90; ++tick) {
      play.step();
      fastest = std::max(fastest, play.velocity().x);
      ASSERT_GT(play.position().y, standing_y - 0.03F);
    }
    EXPECT_GT(fastest, 18) << x;
    EXPECT_LT(fastest, 40) << x;
    EXPECT_GT(play.position().x, x + 4);
    EXPECT_TRUE(play.events.empty());
  }
}

TEST(WreckingBall, KnocksDownASleepingTower) {
  Course course = wrecking_ball();
  for (int row = 0; row < 4; ++row) course.crate({21, floor_y + 0.5F + row});
  Play play(course, {5, standing_y});
  play.hold(0, 4);
  for (int row = 0; row < 4; ++row) EXPECT_LT(play.position(first_crate + 1 + row).y, 4);
  EXPECT_GT(play.position(first_crate + 1).x, 25);
}

TEST(WreckingBall, HangsSteadyOnAChainOfLightLinks) {
  Course course;
  BodyId previous = no_body;
  for (int index = 0; index < 8; ++index) {
    const BodyId id = draw(course, {.position = {20.5F + index, 30}, .size = {1, 0.1F}});
    draw_hinge(course, {20.0F + index, 30}, id, std::exchange(previous, id));
  }
  const BodyId ball = draw_ball(course.floor(), {29, 30}, 2, {.density = 2});
  draw_hinge(course, {28, 30}, ball, previous);
  Play play(course, {5, standing_y});
  float leftmost = 20;
  play.until(0, [&] {
    EXPECT_LT(length(play.position(ball) - Vec2{20, 30}), 9.7F);
    leftmost = std::min(leftmost, play.position(ball).x);
    return count_asleep(play) == 9;
  });
  EXPECT_LT(leftmost, 14);
}

TEST(Joints, AGroupThatLeavesTheLevelGoesHomeWhole) {
  Course course;
  course.tiles({{0, 0}, {10, floor_y}});
  const BodyId one = draw(course, {.position = {20, 10}, .size = {2, 0.5F}});
  const BodyId other = draw(course, {.position = {22, 10}, .size = {2, 0.5F}});
  draw_hinge(course, {21, 10}, one, other);
  Play play(course, {5, standing_y});
  play.push({0, -10}, one);
  play.until(0, [&] { return play.count(EventType::respawn) > 0; });
  EXPECT_EQ(play.count(EventType::respawn), 2);
  EXPECT_EQ(play.position(one), (Vec2{20, 10}));
  EXPECT_EQ(play.position(other), (Vec2{22, 10}));
}

}  // namespace
}  // namespace seamless::sim
