// Balls and free polygons.
#include "mechanics/drawing.hpp"

namespace seamless::sim {
namespace {

Crate wedge_at(Vec2 feet, BodyMaterial material = {}) {
  return {.position = feet + Vec2{0, 0.5F},
          .shape = ShapeKind::polygon,
          .outline = {{{{-1, -0.5F}, {2, -0.5F}, {-1, 1}}}, 3},
          .material = material};
}

Crate hexagon_at(Vec2 feet, BodyMaterial material = {}) {
  return {
      .position = feet + Vec2{0, 0.5F},
      .shape = ShapeKind::polygon,
      .outline = {{{{-0.5F, -0.5F}, {0.5F, -0.5F}, {1, 0}, {0.5F, 0.5F}, {-0.5F, 0.5F}, {-1, 0}}},
                  6},
      .material = material};
}

/// As a body slides over tiles with no friction: the most that its speed changes in one tick, or
/// its height in all.
float worst_jolt(const Variation& variation, const Crate& drawn, bool filter = true) {
  Course course(variation);
  course.tiles({{0, 1}, {30, floor_y}}).settings.physics.ghost_filter = filter;
  const BodyId id = draw(course, drawn);
  Play play(course, {1, standing_y});
  play.teleport(drawn.position + Vec2{variation.offset, 0.3F}, id);
  play.hold(0, 0.3F);
  const float height = play.position(id).y;
  play.push({variation.speed, 0}, id);
  float worst = 0;
  for (int tick = 0; tick < 240 && play.position(id).x < 20; ++tick) {
    const float speed = play.velocity(id).x;
    play.step();
    worst = std::max(
        {worst, std::abs(play.velocity(id).x - speed), std::abs(play.position(id).y - height)});
  }
  return worst;
}

TEST(FreeShape, CrossesSeamsByTheFilter) {
  const BodyMaterial slick{.friction = 0};
  const auto ball = [&](float size) {
    return Crate{.position = {6, floor_y + size / 2},
                 .size = {size, size},
                 .shape = ShapeKind::circle,
                 .material = slick};
  };
  for (const Crate& drawn : {ball(0.2F), ball(1), ball(4), wedge_at({6, floor_y}, slick),
                             hexagon_at({6, floor_y}, slick)}) {
    SCOPED_TRACE(testing::Message()
                 << drawn.size.x << " m, " << +drawn.outline.count << " corners");
    float unfiltered = 0;
    sweep_variations([&](const Variation& variation) {
      if (variation.merged) return;
      EXPECT_LT(worst_jolt(variation, drawn), 0.02F);
      unfiltered = std::max(unfiltered, worst_jolt(variation, drawn, false));
    });
    EXPECT_GT(unfiltered, 0.02F);
  }
}

TEST(Ball, RollsDownASlopeOfTilesAsDownOnePiece) {
  const auto speed_at_foot = [](int pieces) {
    Course course;
    const float step = 20.0F / pieces;
    for (int index = 0; index < pieces; ++index) {
      const Vec2 top{10 + step * index, 20 - step * index / 2};
      course.polygon({{top.x, top.y - step / 2}, {top.x + step, top.y - step / 2}, top});
    }
    const BodyId ball = draw_ball(course.floor(), {11, 20.1F}, 1);
    Play play(course, {3, standing_y});
    play.hold(0, 1.6F);
    EXPECT_NEAR(play.world.find(ball)->spin, -2 * length(play.velocity(ball)), 0.5);
    return length(play.velocity(ball));
  };
  EXPECT_NEAR(speed_at_foot(20), speed_at_foot(1), 0.1);
}

TEST(Ball, IsStoppedByARealStep) {
  Course course;
  const BodyId ball = draw_ball(course.floor().box({{10, 2}, {20, 2.4F}}), {8, 2.5F}, 1);
  Play play(course, {3, standing_y});
  play.push({3, 0}, ball);
  play.hold(0, 3);
  EXPECT_LT(play.position(ball).x, 9.53F);
}

TEST(Ball, BouncesAsItsMaterialSaysAndThenSleeps) {
  Course course;
  const BodyId ball = draw_ball(course.floor(), {20, 12.5F}, 1, {.bounciness = 0.7F});
  Play play(course, {3, standing_y});
  play.until(0, [&] { return play.velocity(ball).y > 0; });
  play.until(0, [&] { return play.velocity(ball).y <= 0; });
  EXPECT_NEAR(play.position(ball).y - 2.5F, 10 * 0.7F * 0.7F, 0.4);
  play.until(0, [&] { return play.has(body_flag::grounded, ball); });
  EXPECT_NEAR(play.position(ball).x, 20, 0.02);
}

TEST(Ball, IsKickedAlongByARunner) {
  Course course;
  const BodyId ball = draw_ball(course.floor(), {10, floor_y + 0.5F}, 1);
  Play play(course, {5, standing_y});
  play.hold(button::right, 3);
  EXPECT_GT(play.position().x, 25);
  EXPECT_GT(play.position(ball).x, play.position().x);
  EXPECT_NEAR(play.position().y, standing_y, 0.02);
}

TEST(FreeShape, APlayerStandsOnItAndJumpsOff) {
  const Crate ball{.position = {10, 3}, .size = {2, 2}, .shape = ShapeKind::circle};
  for (const Crate& drawn : {ball, wedge_at({9.8F, floor_y}), hexagon_at({10, floor_y})}) {
    SCOPED_TRACE(+drawn.outline.count);
    Course course;
    const BodyId id = draw(course.floor(), drawn);
    Play play(course, {10, 5});
    play.hold(0, 1);
    const Vec2 place = play.position();
    play.hold(0, 2);
    EXPECT_TRUE(play.grounded());
    EXPECT_GT(place.y, standing_y + 0.9F);
    EXPECT_LT(length(play.position() - place), 0.02F);
    EXPECT_LT(length(play.position(id) - drawn.position), 0.1F);
    EXPECT_NEAR(play.apex(button::jump) - place.y, full_jump_m, 0.1);
  }
}

TEST(FreeShape, ADenseOneIsHarderToPush) {
  const auto pushed = [](float density) {
    Course course;
    const BodyId id = draw(course.floor(), wedge_at({10, floor_y}, {.density = density}));
    Play play(course, {8, standing_y});
    play.hold(button::right, 2);
    return play.position(id).x - 10;
  };
  EXPECT_GT(pushed(0.2F), 5);
  EXPECT_LT(pushed(50), 0.2F);
}

}  // namespace
}  // namespace seamless::sim
