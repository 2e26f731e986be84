// Pieces that lie side by side or overlap must feel like one surface.
#include <numbers>

#include "movement/course.hpp"

namespace seamless::sim {
namespace {

using button::dash;
using button::jump;
using button::right;

enum class Surface { tiles, rectangle, platform, one_way, ice, crates };
constexpr std::array surfaces{Surface::tiles,   Surface::rectangle, Surface::platform,
                              Surface::one_way, Surface::ice,       Surface::crates};

constexpr float seam_x = 14;

/// Lays 4 m of floor whose top is at `floor_y`.
void lay(Course& course, Surface surface, float from_x) {
  const Box area{{from_x, floor_y - 1}, {from_x + 4, floor_y}};
  switch (surface) {
    case Surface::tiles:
      course.tiles(area);
      break;
    case Surface::rectangle:
      course.box({{from_x, 0.37F}, area.max});
      break;
    case Surface::platform:
      // It creeps away from the seam, too slowly to count against the speed.
      course.platform(area, {from_x < seam_x ? -1.0F : 1.0F, 0}, 0.005F);
      break;
    case Surface::one_way:
      course.tiles(area, Role::one_way);
      break;
    case Surface::ice:
      course.tiles(area, Role::ice);
      break;
    case Surface::crates:
      course.tiles(area.moved({0, -1}));
      for (const float x : {0.5F, 1.5F, 2.5F, 3.5F}) course.crate({from_x + x, floor_y - 0.5F});
      break;
  }
}

void expect_smooth_run(Play& play, float speed, float to_x) {
  // A crate rocks a little under a rigid player's real weight.
  const float rocking = play.world.find(first_crate) != nullptr ? allow(0, 0.2F) : 0;
  play.until(right, [&] {
    EXPECT_GE(std::min(play.velocity().x, play.pace().x), 0.99F * speed - rocking)
        << play.position();
    EXPECT_TRUE(play.grounded()) << play.position();
    EXPECT_NEAR(play.position().y, standing_y, 0.02);
    return play.position().x > to_x;
  });
}

TEST(Seams, AnyPairOfFlushSurfacesRunsAsOne) {
  for (const Surface first : surfaces) {
    for (const Surface second : surfaces) {
      SCOPED_TRACE(testing::Message()
                   << static_cast<int>(first) << " to " << static_cast<int>(second));
      sweep_variations([&](const Variation& variation) {
        Course course(variation);
        lay(course, first, seam_x - 4);
        lay(course, second, seam_x);

        Play play(course, {12.5F + variation.offset, standing_y});
        play.push({variation.speed, 0});
        expect_smooth_run(play, variation.speed, 15.5F);
      });
    }
  }
}

int count_snags(bool ghost_filter) {
  int snags = 0;
  sweep_variations([&](const Variation& variation) {
    if (variation.merged) return;
    Course course(variation);
    course.floor().settings.physics.ghost_filter = ghost_filter;
    Play play(course, {5 + variation.offset, standing_y});
    play.hold(right, 0.5F);
    bool snagged = false;
    for (int tick = 0; tick < 150; ++tick) {
      play.step(right);
      snagged = snagged || play.velocity().x < 0.99F * variation.speed;
    }
    snags += snagged ? 1 : 0;
  });
  return snags;
}

TEST(Seams, UnmergedTilesSnagOnlyWithTheFilterOff) {
  EXPECT_GE(count_snags(false), 5);
  EXPECT_EQ(count_snags(true), 0);
}

TEST(Seams, WithTheFilterOffOneSlabStillPlaysProperly) {
  Course course({.merged = true});
  course.floor().box({{30, 2}, {31, 20}}).settings.physics.ghost_filter = false;
  Play play(course, {5, standing_y + 1});
  play.hold(right, 0.5F);
  expect_smooth_run(play, 10, 15);
  EXPECT_NEAR(play.apex(right | jump), standing_y + full_jump_m, 0.03);
  play.hold(right, 2);
  EXPECT_NEAR(play.position().x, 30 - half_width, 0.02);
  EXPECT_TRUE(play.grounded());
}

TEST(Seams, LandingBesideOneLosesNoSpeed) {
  for (const Surface surface : {Surface::tiles, Surface::crates}) {
    for (const float fall : {1.0F, 7.0F, 19.0F, 40.0F}) {
      SCOPED_TRACE(fall);
      sweep_variations([&](const Variation& variation) {
        Course course(variation);
        course.settings.player.max_fall_speed = 40;
        lay(course, surface, 10);
        lay(course, surface, 14);
        Play play(course,
                  {11.6F - variation.offset * variation.speed / 30, standing_y + fall / 50});
        play.push({variation.speed, -fall});
        play.until(right, [&] {
          EXPECT_GE(std::min(play.velocity().x, play.pace().x), 0.99F * variation.speed);
          return play.grounded();
        });
        expect_smooth_run(play, variation.speed, 13);
      });
    }
  }
}

TEST(Seams, AJumpAlongATiledWallIsAFullJump) {
  sweep_variations([](const Variation& variation) {
    Play play(Course(variation).floor().tiles({{10, 2}, {11, 12}}),
              {9 + variation.offset / 2, standing_y});
    play.hold(right, 0.7F);
    EXPECT_NEAR(play.apex(right | jump) - standing_y, full_jump_m, full_jump_m / 100);
    play.until(right, [&] {
      EXPECT_TRUE(play.grounded() || play.pace().y < 0) << "caught at " << play.position();
      return play.grounded();
    });
    EXPECT_NEAR(play.position().y, standing_y, 0.001);
  });
}

TEST(Seams, ADashAlongATiledCeilingKeepsItsSpeed) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().tiles({{0, 5}, {40, 6}}).settings.player.dash_speed = variation.speed;
    Play play(course, {5 + variation.offset, standing_y});
    EXPECT_NEAR(play.apex(jump), 5 - 0.7, 0.001);
    for (int tick = 0; tick < 9; ++tick) {
      play.step(right | dash);
      EXPECT_NEAR(play.pace().x, variation.speed, variation.speed / 100);
      EXPECT_NEAR(play.position().y, 5 - 0.7, 0.001);
    }
  });
}

TEST(Seams, ARealWallOrStepStopsThePlayerFlush) {
  for (const float height : {0.3F, 5.0F}) {
    for (const Buttons buttons : {right, static_cast<Buttons>(right | dash)}) {
      sweep_variations([&](const Variation& variation) {
        Play play(Course(variation).floor().box({{10, 2}, {12, 2 + height}}),
                  {8 + variation.offset, standing_y});
        play.push({variation.speed, 0});
        play.until(buttons, [&] { return play.position().x > 10 - half_width - 0.0001F; });
        for (int tick = 0; tick < 5; ++tick) {
          play.step(buttons);
          EXPECT_NEAR(play.position().x, 10 - half_width, 0.001);
          EXPECT_NEAR(play.position().y, standing_y, 0.001);
          EXPECT_EQ(play.velocity(), Vec2{});
        }
      });
    }
  }
}

Tick ticks_to_push_a_crate(const Variation& variation, bool ghost_filter = true) {
  Course course(variation);
  course.floor().crate({7 + variation.offset, 2.5F}).settings.physics.ghost_filter = ghost_filter;
  Play play(course, {5, standing_y});
  play.until(right, [&] { return play.position(first_crate).x > 28 || play.world.tick() > 2000; });
  return play.world.tick();
}

TEST(Seams, ACrateIsPushedOverTilesAsFastAsOverOneSlab) {
  int snags_without_filter = 0;
  sweep_variations([&](Variation variation) {
    if (variation.merged) return;
    const double over_tiles = ticks_to_push_a_crate(variation);
    if (variation.speed == 10 && ticks_to_push_a_crate(variation, false) > 1.02 * over_tiles) {
      ++snags_without_filter;
    }
    variation.merged = true;
    const double over_slab = ticks_to_push_a_crate(variation);
    EXPECT_NEAR(over_tiles, over_slab, over_slab * 0.02);
    EXPECT_LT(over_slab, 60 * (1 + 23 / (0.8 * variation.speed)));
  });
  EXPECT_GT(snags_without_filter, 0);
}

void expect_smooth_slopes(const Course& course, const Variation& variation, float to_x) {
  Play play(course, {8 + variation.offset, standing_y});
  play.push({variation.speed, 0});
  play.until(right, [&] {
    EXPECT_GE(length(play.velocity()), 0.99F * variation.speed) << play.position();
    // A tick that turns a corner of 50° covers a chord of 0.906 of its path.
    // Box2D may meet the corner up to 8 mm early.
    EXPECT_GE(length(play.pace()), 0.9F * variation.speed - allow(0, 0.008F * 60))
        << play.position();
    EXPECT_TRUE(play.grounded()) << play.position();
    return play.position().x > to_x;
  });
  EXPECT_NEAR(play.position().y, standing_y, 0.001);
}

TEST(Slopes, AHillKeepsTheSpeedAlongItsSurface) {
  for (const float degrees : {10.0F, 30.0F, 45.0F, 50.0F}) {
    SCOPED_TRACE(degrees);
    const float top = 2 + 2 * std::tan(degrees * std::numbers::pi_v<float> / 180);
    sweep_variations([&](const Variation& variation) {
      Course course(variation);
      course.floor().polygon({{10, 2}, {12, 2}, {12, top}}).box({{12, 2}, {13, top}});
      expect_smooth_slopes(course.polygon({{13, 2}, {15, 2}, {13, top}}), variation, 16);
    });
  }
}

TEST(Slopes, AHillOfSlopeTilesIsSmooth) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().tiles({{11, 2}, {15, 3}}).tiles({{12, 3}, {14, 4}});
    for (const float step : {0.0F, 1.0F, 2.0F}) {
      course.polygon({{10 + step, 2 + step}, {11 + step, 2 + step}, {11 + step, 3 + step}});
      course.polygon({{15 - step, 2 + step}, {16 - step, 2 + step}, {15 - step, 3 + step}});
    }
    expect_smooth_slopes(course, variation, 17);
  });
}

TEST(Slopes, ShapesSunkInTheFloorAreSmooth) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().polygon({{9.7F, 1.3F}, {15.1F, 0.9F}, {12.3F, 3.2F}});
    // A square turned by 42°.
    const Vec2 a = Vec2{0.7431F, 0.6691F} * 2;
    const Vec2 b{a.y, -a.x};
    const Vec2 foot{15.5F, 1.8F};
    expect_smooth_slopes(course.polygon({foot, foot + b, foot + a + b, foot + a}), variation,
                         19.5F);
  });
}

TEST(Slopes, ACrateIsPushedUpSlopeTilesAsFastAsUpOneRamp) {
  sweep_variations([](const Variation& variation) {
    if (variation.merged || variation.speed < 2) return;
    const auto ticks_up = [&](int pieces) {
      Course course(variation);
      course.box({{0, 0}, {30, 2}}).crate({7 + variation.offset, 2.5F});
      const Vec2 step = Vec2{12, 3} * (1.0F / pieces);
      for (int piece = 0; piece < pieces; ++piece) {
        const Vec2 foot = Vec2{10, 2} + step * piece;
        course.polygon({foot, foot + Vec2{step.x, 0}, foot + step});
        course.box({foot - Vec2{0, 1}, foot + Vec2{step.x, 0}});
      }
      Play play(course, {5, standing_y});
      play.until(right, [&] { return play.position(first_crate).x > 20; });
      return static_cast<double>(play.world.tick());
    };
    const double up_one_ramp = ticks_up(1);
    EXPECT_NEAR(ticks_up(12), up_one_ramp, 1 + up_one_ramp * 0.02);
  });
}

TEST(Slopes, StandingOnOneDoesNotDrift) {
  sweep_variations([](const Variation& variation) {
    const float top = 2 + 4 * (0.1F + variation.speed / 23);
    Play play(Course(variation).floor().polygon({{10, 2}, {14, 2}, {14, top}}),
              {11 + variation.offset, 8});
    play.until(0, [&] { return play.grounded(); });
    const Vec2 landed = play.position();
    EXPECT_NEAR(landed.x, 11 + variation.offset, allow(0.001F, 0.02F));
    play.hold(0, 10);
    EXPECT_LT(length(play.position() - landed), 0.001);
  });
}

TEST(Slopes, OneThatIsTooSteepCannotBeClimbed) {
  sweep_variations([](const Variation& variation) {
    Play play(Course(variation).floor().polygon({{10, 2}, {20, 2}, {20, 15}}),
              {8 + variation.offset, standing_y});
    play.hold(right, 2);
    EXPECT_NEAR(play.position().y, standing_y, 0.005);
    play.hold(right | jump, 4);
    EXPECT_NEAR(play.position().y, standing_y, 0.005);
    EXPECT_TRUE(play.grounded());
  });
}

TEST(Slopes, ACreviceCanBeJumpedOutOf) {
  Play play(Course().polygon({{5, 2}, {10, 2}, {5, 12}}).polygon({{10, 2}, {15, 2}, {15, 12}}),
            {9.5F, 8});
  play.hold(0, 2);
  EXPECT_EQ(play.velocity(), Vec2{});
  const float stuck_y = play.position().y;
  EXPECT_NEAR(play.apex(jump) - stuck_y, full_jump_m, 0.01);
}

}  // namespace
}  // namespace seamless::sim
