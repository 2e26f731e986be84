// Whatever holds a player up lets it jump, and its speed does not build while it cannot move.
#include <seamless/sim/random.hpp>

#include "movement/course.hpp"

namespace seamless::sim {
namespace {

using button::dash;
using button::jump;
using button::left;
using button::right;

Course without_wall_jumps(Course course) {
  course.settings.player.wall_jump = false;
  return course;
}

void expect_rest_and_a_jump(Play& play, float most_speed) {
  play.hold(0, 3);
  EXPECT_LT(length(play.velocity()), most_speed);
  const float held_y = play.position().y;
  EXPECT_NEAR(play.apex(jump) - held_y, full_jump_m, 0.02);
}

TEST(Traps, ANarrowWedgeIsRestedInAndJumpedOutOf) {
  sweep_variations([](const Variation& variation) {
    const float opening = 0.5F + variation.speed / 10;
    Course course(variation);
    course.floor().polygon({{5, 2}, {10, 2}, {10 - opening, 8}, {5, 8}});
    course.polygon({{10, 2}, {15, 2}, {15, 8}, {10 + opening * (1 - variation.offset / 4), 8}});
    Play play(without_wall_jumps(course), {10, 9});
    expect_rest_and_a_jump(play, 0.01F);
  });
}

TEST(Traps, TheGapBetweenASteepSlopeAndAJammedCrateIsJumpedOutOf) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.floor().polygon({{3, 2}, {10, 2}, {6, 10}, {3, 10}}).tiles({{11, 2}, {12, 4}});
    Play play(without_wall_jumps(course.crate({10.5F, 3}, {1, 2})), {7.5F + variation.offset, 10});
    // The crate rocks, so the player may be falling for a tick or two.
    expect_rest_and_a_jump(play, 0.7F);
  });
}

/// Two walls that lean in or out, from a pit to a wedge, with ledges and crates between them.
Course random_trap(Random& random) {
  const auto between = [&](double low, double high) {
    return static_cast<float>(random.between(low, high));
  };
  Course course({.mirrored = random.chance(0.5), .merged = true});
  course.floor().box({{0, 2}, {1, 60}}).box({{39, 2}, {40, 60}});
  const float half_gap = random.chance(0.5) ? 0 : between(0, 1);
  const float left_lean = random.chance(0.2) ? 0 : between(-1.5, 6);
  const float right_lean = between(std::max(1.2 - left_lean, -1.5), 6);
  course.polygon({{1, 2}, {20 - half_gap, 2}, {20 - half_gap - left_lean, 10}, {1, 10}});
  course.polygon({{20 + half_gap, 2}, {39, 2}, {39, 10}, {20 + half_gap + right_lean, 10}},
                 random.chance(0.2) ? Role::ice : Role::solid);
  for (std::uint64_t ledges = random.below(3); ledges > 0; --ledges) {
    const Vec2 tip{between(19, 22), between(3, 8)};
    course.polygon({tip, {26, tip.y - between(0, 12)}, {26, tip.y + between(0.2, 12)}});
  }
  for (std::uint64_t crates = random.below(4); crates > 0; --crates) {
    const float x = 20 + (right_lean - left_lean) / 2 + between(-1, 1);
    course.crate({x, 10 + 2.5F * crates}, {between(0.3, 2), between(0.3, 2)});
    course.level.crates.back().angle = random.chance(0.5) ? 0 : between(0, 3);
  }
  course.settings.tick_rate = 30 << random.below(3);
  course.settings.player.run_speed = between(3, 20);
  course.settings.player.coyote_time = course.settings.player.jump_buffer = 0;
  return without_wall_jumps(course);
}

/// Holds the buttons for up to `seconds`. Says whether the player has come to stay in one spot.
bool comes_to_a_stop(Play& play, Buttons buttons, float seconds) {
  const int rate = play.world.settings().tick_rate;
  Vec2 spot = play.position();
  int ticks_there = 0;
  for (int tick = 0; tick < seconds * rate && ticks_there < rate / 2; ++tick) {
    play.step(buttons);
    if (length(play.position() - spot) < 0.02F) {
      ++ticks_there;
    } else {
      spot = play.position();
      ticks_there = 0;
    }
  }
  return ticks_there == rate / 2;
}

bool taps_jump(Play& play, Buttons held) {
  const int jumps = play.count(EventType::jump);
  play.step(held | jump);
  return play.count(EventType::jump) > jumps;
}

/// A crate may give way in the very tick of the jump, and there is no coyote time here.
bool falls_or_jumps_soon(Play& play, Buttons held) {
  const float height = play.position().y;
  for (int tick = 0; tick < play.world.settings().tick_rate / 4; tick += 2) {
    play.step(held);
    if (taps_jump(play, held) || play.position().y < height - 0.1F) return true;
  }
  return false;
}

TEST(Traps, NoneIsFoundAmongRandomWedgesPitsOverhangsAndCrates) {
  int stops = 0;
  int late_jumps = 0;
  int stops_off_the_ground = 0;
  for (int seed = 0; seed < 10 * seed_count(); ++seed) {
    Random random(seed);
    const Course course = random_trap(random);
    Play play(course, {static_cast<float>(random.between(18, 22)), random.chance(0.5) ? 11.F : 21});
    for (int round = 0; round < 6; ++round) {
      const auto held = std::array<Buttons, 4>{0, 0, left, right}[random.below(4)];
      if (!comes_to_a_stop(play, held, 3)) continue;
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round << ", buttons "
                                      << int{held} << ", at " << play.position());
      ++stops;
      stops_off_the_ground += play.grounded() ? 0 : 1;
      // What three ticks of steering and of gravity add.
      EXPECT_LT(length(play.velocity()), 3 * length({60, 40}) / course.settings.tick_rate);
      const bool jumps_at_once = taps_jump(play, held);
      late_jumps += jumps_at_once ? 0 : 1;
      EXPECT_TRUE(jumps_at_once || falls_or_jumps_soon(play, held));
      play.hold(random.below(4) | (random.chance(0.3) ? dash : 0), 0.1F);
    }
  }
  EXPECT_LT(late_jumps, stops / 100);
  EXPECT_GT(stops_off_the_ground, stops / 5) << "the traps are too easy";
}

}  // namespace
}  // namespace seamless::sim
