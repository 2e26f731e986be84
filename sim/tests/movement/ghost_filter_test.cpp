// docs/seams.md says which test fails without each rule of the filter.
#include <cmath>

#include "movement/course.hpp"

namespace seamless::sim {
namespace {

using button::dash;
using button::jump;
using button::right;

Course rigid(Course course, bool ghost_filter = true) {
  course.settings.player.rigid = true;
  course.settings.physics.ghost_filter = ghost_filter;
  return course;
}

TEST(GhostFilter, IsAllThatGetsARigidPlayerOverTiles) {
  for (const bool ghost_filter : {false, true}) {
    int snags = 0;
    std::uint64_t ghosts = 0;
    sweep_variations([&](const Variation& variation) {
      if (variation.merged) return;
      Play play(rigid(Course(variation).floor(), ghost_filter), {5 + variation.offset, standing_y});
      play.push({variation.speed, 0});
      play.until(right, [&] { return play.position().x > 30 || play.pace().x < 0.1F; });
      snags += play.position().x > 30 ? 0 : 1;
      ghosts += play.world.ghost_contacts();
    });
    EXPECT_TRUE(ghost_filter ? snags == 0 : snags >= 10) << snags << " of 50 runs snag";
    EXPECT_EQ(ghosts > 0, ghost_filter);
  }
}

TEST(GhostFilter, TurnedOffChangesNothingElseForARigidPlayer) {
  Course course({.merged = true});
  course.floor().box({{20, 2}, {25, 2.15F}}).box({{40, 2}, {41, 20}});
  Play with(rigid(course), {5, standing_y});
  Play without(rigid(course, false), {5, standing_y});
  for (int tick = 0; tick < 400; ++tick) {
    const Buttons buttons =
        right | (tick > 150 && tick % 50 < 20 ? jump : 0) | (tick == 9 ? dash : 0);
    with.step(buttons);
    without.step(buttons);
    ASSERT_EQ(with.world.hash(), without.world.hash()) << tick;
  }
  EXPECT_GT(with.position().x, 30);
}

/// Sets a ball rolling to the right, without slipping.
void roll(Play& play, const Course& course, Vec2 foot, float diameter, float speed) {
  const Vec2 velocity = course.vector({speed, 0});
  play.world.restore({{.id = first_crate,
                       .position = course.point(foot + Vec2{0, diameter / 2}),
                       .velocity = velocity,
                       .size = {diameter, diameter},
                       .shape = ShapeKind::circle,
                       .spin = -2 * velocity.x / diameter}});
}

TEST(GhostFilter, ABallRollsOverTilesWithoutAHop) {
  for (const float diameter : {0.6F, 1.0F, 3.0F}) {
    SCOPED_TRACE(diameter);
    sweep_variations([&](const Variation& variation) {
      const Course course = Course(variation).floor();
      Play play(course, {1, standing_y});
      roll(play, course, {5 + variation.offset, floor_y}, diameter, variation.speed);
      play.until(0, [&] {
        EXPECT_NEAR(play.position(first_crate).y, floor_y + diameter / 2, 0.002);
        EXPECT_LT(play.velocity(first_crate).y, 0.01);
        EXPECT_GT(play.velocity(first_crate).x, 0.99F * variation.speed);
        return play.position(first_crate).x > 15;
      });
    });
  }
}

TEST(GhostFilter, ABallRestsOnASeamAndStopsAtARealStep) {
  sweep_variations([](const Variation& variation) {
    const Course course = Course(variation).floor().tiles({{10, 2}, {11, 3}});
    Play play(course, {1, standing_y});
    roll(play, course, {5 + variation.offset / 100, floor_y + 1}, 1, 0);
    play.hold(0, 1);
    EXPECT_NEAR(play.position(first_crate).y, floor_y + 0.5, 0.005);
    play.push({variation.speed, 0}, first_crate);
    play.until(0, [&] {
      EXPECT_LT(play.position(first_crate).x, 9.53);
      return play.velocity(first_crate).x < 0.1F;
    });
  });
}

TEST(GhostFilter, ABallRestsOnAFaceBesideABluntCorner) {
  sweep_variations([](const Variation& variation) {
    const Course course = Course(variation).polygon({{2, 2}, {22, 2}, {22, 3}, {12, 3}, {2, 2.5F}});
    Play play(course, {20, 3.7F});
    roll(play, course, {12.02F + variation.offset / 20, 3}, 1, 0);
    play.until(0, [&] {
      EXPECT_NEAR(play.position(first_crate).y, 3.5, 0.002);
      return play.world.tick() == 20;
    });
  });
}

TEST(GhostFilter, APlankLeansOnTheLastMillimetresOfACrate) {
  sweep_variations([](const Variation& variation) {
    const float angle = 0.25F;
    const Vec2 along{std::cos(angle), std::sin(angle)};
    const Vec2 size{1 / along.y + 0.004F, 0.2F};
    const Vec2 foot{10 - along.x / along.y, floor_y};
    Course course(variation);
    course.floor().crate({11, 2.5F}, {2, 1});
    course.crate(foot + along * (size.x / 2) + Vec2{-along.y, along.x} * (size.y / 2), size);
    course.level.crates.back().angle = variation.mirrored ? -angle : angle;
    Play play(course, {1, standing_y});
    const float start_y = play.position(first_crate + 1).y;
    play.hold(0, 1);
    EXPECT_NEAR(play.position(first_crate + 1).y, start_y, 0.01);
  });
}

TEST(GhostFilter, LeavesAloneASeamThatABodyIsMovingAwayFrom) {
  for (const float speed : {-0.1F, 0.1F}) {
    Play play(Course().floor(), {1, 20});
    // Its left side is at a seam, and its right is far from one.
    play.world.restore({{.id = first_crate,
                         .position = {10.25F, 2.498F},
                         .velocity = {speed, 0},
                         .size = {0.5F, 1}}});
    play.step();
    EXPECT_EQ(play.world.ghost_contacts() > 0, speed < 0) << speed;
  }
}

TEST(GhostFilter, APlayerStandsOnTheLastCentimetreOfALedge) {
  for (const float foothold : {0.006F, 0.01F, 0.02F}) {
    sweep_variations([&](const Variation& variation) {
      const Vec2 start{10 + half_width - foothold, 5.7F};
      Play play(Course(variation).floor().tiles({{5, 2}, {10, 5}}), start);
      play.until(0, [&] {
        EXPECT_LT(length(play.position() - start), 0.001) << foothold;
        return play.world.tick() == 30;
      });
    });
  }
}

}  // namespace
}  // namespace seamless::sim
