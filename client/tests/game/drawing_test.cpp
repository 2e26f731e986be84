#include <gtest/gtest.h>

#include <seamless/client/internal/blend.hpp>
#include <seamless/sim/random.hpp>

#include "drawing/composer.hpp"
#include "game/playground.hpp"
#include "sim/level/joint_ends.hpp"

namespace seamless::client {
namespace {

protocol::Time at_s(double seconds) { return protocol::Time(protocol::from_seconds(seconds)); }

protocol::Frame frame_of(sim::Tick tick, std::initializer_list<sim::Thing> bodies) {
  protocol::Frame frame;
  protocol::quantise(tick, bodies, frame);
  return frame;
}

sim::Thing runner(float x, std::uint8_t warps = 0) {
  return {{.id = other, .position = {x, 2}, .velocity = {10, 0}, .size = {1, 1}, .warps = warps}};
}

std::optional<float> x_at(const Interpolator& interpolator, double tick) {
  std::vector<sim::Body> bodies;
  interpolator.sample(tick, bodies);
  return bodies.empty() ? std::nullopt : std::optional(bodies[0].position.x);
}

TEST(Interpolation, GoesBetweenSamplesAndBrieflyBeyond) {
  Interpolator interpolator(60);
  interpolator.add(frame_of(10, {runner(1)}), true);
  interpolator.add(frame_of(14, {runner(2)}), true);
  EXPECT_EQ(x_at(interpolator, 5), 1);
  EXPECT_EQ(x_at(interpolator, 11), 1.25);
  EXPECT_EQ(x_at(interpolator, 17), 2.5);
  EXPECT_EQ(x_at(interpolator, 100), 3);
}

TEST(Interpolation, DoesNotSlideAcrossATeleport) {
  Interpolator interpolator(60);
  interpolator.add(frame_of(10, {runner(1)}), true);
  interpolator.add(frame_of(12, {runner(30, 1)}), true);
  EXPECT_EQ(x_at(interpolator, 11.9), 1);
  EXPECT_EQ(x_at(interpolator, 12), 30);
}

TEST(Interpolation, TurnsTheShortWayRound) {
  Interpolator interpolator(60);
  interpolator.add(frame_of(10, {{{.id = first_crate, .angle = 3}}}), true);
  interpolator.add(frame_of(12, {{{.id = first_crate, .angle = -3}}}), true);
  std::vector<sim::Body> bodies;
  interpolator.sample(11, bodies);
  EXPECT_NEAR(std::cos(bodies.at(0).angle), -1, 1e-4);
}

TEST(Interpolation, DoesNotBlendAThingWithTheNextToHaveItsId) {
  const sim::Body first{.id = first_crate, .position = {1, 2}};
  const sim::Body next{.id = first_crate, .position = {30, 2}, .generation = 1};
  EXPECT_EQ(blend(first, next, 0.9F, 0.1F), first);
}

TEST(Interpolation, TurnsAFastWheelTheWayThatItSpins) {
  const sim::Body from{.id = first_crate, .angle = 0, .spin = 40};
  const sim::Body to{.id = first_crate, .angle = 4.1F - full_turn, .spin = 40};
  EXPECT_NEAR(blend(from, to, 0.5F, 0.1F).angle, 2.05, 1e-4);
}

TEST(Interpolation, TakesNoStaleEntityForASample) {
  Interpolator interpolator(60);
  interpolator.add(frame_of(10, {runner(1)}), true);
  protocol::Frame crowded = frame_of(12, {runner(1)});
  crowded.entities[0].stale = true;
  interpolator.add(crowded, false);
  interpolator.add(frame_of(14, {runner(2)}), true);
  EXPECT_EQ(x_at(interpolator, 12), 1.5);
}

TEST(Interpolation, BelievesAnAbsenceOnlyInACompleteFrame) {
  Interpolator interpolator(60);
  interpolator.add(frame_of(10, {runner(1)}), true);
  interpolator.add(frame_of(12, {}), false);
  interpolator.add(frame_of(14, {}), true);
  interpolator.add(frame_of(20, {runner(9)}), true);
  EXPECT_EQ(x_at(interpolator, 13), 1);
  EXPECT_EQ(x_at(interpolator, 19), std::nullopt);
  EXPECT_EQ(x_at(interpolator, 20), 9);
  interpolator.add(frame_of(500, {}), false);
  EXPECT_EQ(x_at(interpolator, 500), std::nullopt);
}

struct Playout {
  double delay_s = 0;
  /// The share of frames that were past the newest snapshot.
  double starved = 0;
};

/// Plays 20 s of 30 snapshots a second from second `from`, and measures the later half.
Playout play_out(PlayoutClock& clock, int from, double jitter_s, double loss) {
  sim::Random random(from);
  std::map<double, sim::Tick> arrivals;
  for (int tick = from * 60; tick < (from + 20) * 60; tick += 2) {
    if (!random.chance(loss))
      arrivals[tick / 60.0 + 0.05 + random.between(-1, 1) * jitter_s] = tick;
  }
  sim::Tick newest = 0;
  double drawn = 0;
  Playout playout;
  for (int frame = 0; frame < 2000; ++frame) {
    const double now_s = from + frame / 100.0;
    for (; !arrivals.empty() && arrivals.begin()->first <= now_s;
         arrivals.erase(arrivals.begin())) {
      if (arrivals.begin()->second <= newest) continue;
      newest = arrivals.begin()->second;
      clock.on_snapshot(newest, at_s(now_s));
    }
    const double before = std::exchange(drawn, clock.advance(at_s(now_s)));
    if (frame < 1000) continue;
    EXPECT_NEAR(drawn - before, 0.6, 0.06);
    playout.starved += drawn > static_cast<double>(newest) ? 0.001 : 0;
  }
  playout.delay_s = protocol::to_seconds(clock.delay());
  return playout;
}

TEST(Playout, HoldsBackOnABadLinkAndRecovers) {
  PlayoutClock clock(60);
  const Playout good = play_out(clock, 1, 0, 0);
  const Playout bad = play_out(clock, 21, 0.04, 0.1);
  const Playout recovered = play_out(clock, 41, 0, 0);
  EXPECT_LT(good.delay_s, 0.045);
  EXPECT_GT(bad.delay_s, 0.09);
  EXPECT_LT(bad.delay_s, 0.2);
  EXPECT_LT(bad.starved, 0.02);
  EXPECT_LT(recovered.delay_s, 0.045);
}

TEST(Playout, IsNotMisledByALongFrame) {
  PlayoutClock clock(60);
  play_out(clock, 1, 0, 0);
  for (int tick = 21 * 60; tick <= 23 * 60; tick += 2) clock.on_snapshot(tick, at_s(23.05));
  EXPECT_NEAR(clock.advance(at_s(23.05)), 23 * 60 - 2, 1);
}

/// Draws a playground at each tick.
struct Drawn : Playground {
  using Playground::Playground;

  void frames(sim::Buttons buttons, int count) {
    while (count-- > 0) {
      const bool reconciled = tick(buttons).has_value();
      const protocol::Time now = at_s(static_cast<double>(inputs.newest()) / 60);
      if (reconciled) {
        composer.on_snapshot(snapshot_of(server), now);
        composer.smooth(predictor.corrections());
      }
      const Present present{.player = me,
                            .tick = static_cast<double>(predictor.tick()),
                            .before = predictor.bodies(),
                            .after = predictor.preview({buttons})};
      composer.compose(now, present, picture);
    }
  }
  sim::Vec2 at(sim::BodyId id) const { return find_body(picture.bodies, id)->position; }

  Composer composer{level, 60};
  Picture picture;
};

TEST(Picture, SmoothsACorrectionAway) {
  Drawn drawn(yard());
  drawn.frames(0, 60);
  drawn.server.push(me, {12, 0});
  float largest_step_m = 0;
  for (int frame = 0; frame < 60; ++frame) {
    const float was = drawn.at(me).x;
    drawn.frames(0, 1);
    largest_step_m = std::max(largest_step_m, std::abs(drawn.at(me).x - was));
  }
  EXPECT_GT(drawn.at(me).x, 11);
  EXPECT_LT(largest_step_m, 0.25);
  EXPECT_NEAR(drawn.at(me).x, drawn.server.find(me)->position.x, 0.001);
}

TEST(Picture, GlidesThroughALargeCorrectionThatWasNoTeleport) {
  Drawn drawn(yard());
  drawn.frames(0, 60);
  drawn.server.push(me, {45, 0});
  drawn.frames(0, 2);
  EXPECT_GT(drawn.predictor.player()->position.x, 16);
  EXPECT_LT(drawn.at(me).x, 13);
}

TEST(Picture, CutsToWhereThePlayerWasTeleported) {
  Drawn drawn(yard());
  drawn.frames(0, 60);
  drawn.server.teleport(me, {12, 1.7F});
  drawn.frames(0, 2);
  EXPECT_NEAR(drawn.at(me).x, 12, 0.001);
}

TEST(Picture, KeepsAPushedCrateAgainstThePlayer) {
  sim::Level level = yard();
  level.crates = {{.position = {15, 1.5F}}};
  Drawn drawn(level);
  drawn.frames(0, 30);
  drawn.frames(sim::button::right, 40);
  for (int frame = 0; frame < 60; ++frame) {
    drawn.frames(sim::button::right, 1);
    ASSERT_NEAR(drawn.at(first_crate).x - drawn.at(me).x, 0.9, 0.05) << frame;
  }
  EXPECT_GT(drawn.at(first_crate).x, 18);
}

TEST(Picture, KeepsAnotherPlayerOnThePlatformThatItRides) {
  sim::Level level = yard();
  level.platforms = {{{sim::Polygon::of({{20, 3}, {24, 4}})}, {{0, 0}, {6, 8}}, 5}};
  level.spawns[1] = {22, 4};
  Drawn drawn(level);
  drawn.server.add_player(other);
  drawn.frames(0, 60);
  for (int frame = 0; frame < 240; ++frame) {
    drawn.frames(0, 1);
    const sim::Vec2 top = sim::Vec2{22, 4} + level.platforms[0].offset_at(drawn.picture.tick, 60);
    ASSERT_LT(length(drawn.at(other) - sim::Vec2{0, 0.7F} - top), 0.1) << frame;
  }
}

/// Draws bodies that stand at one place in the past, and at another in the present.
struct TwoTimes {
  explicit TwoTimes(sim::Level plan) : level(sim::compile_level(std::move(plan))) {}

  void frames(int count) {
    for (; count > 0; --count, ++tick) {
      Snapshot snapshot;
      protocol::quantise(tick, past(static_cast<double>(tick)), snapshot.frame);
      const protocol::Time now = at_s(static_cast<double>(tick) / 60);
      composer.on_snapshot(snapshot, now);
      composer.compose(
          now, Present{me, false, false, static_cast<double>(tick + 15), 0, present, present},
          picture);
    }
  }
  const sim::Body& drawn(sim::BodyId id) const { return *find_body(picture.bodies, id); }

  sim::SharedLevel level;
  Composer composer{level, 60};
  std::function<std::vector<sim::Thing>(double tick)> past;
  std::vector<sim::Thing> present{{{.id = me, .position = {10, 1.7F}, .size = {0.8F, 1.4F}}}};
  sim::Tick tick = 1;
  Picture picture;
};

sim::Thing box_at(int id, sim::Vec2 position, sim::Vec2 size = {1, 1}) {
  return {{.id = static_cast<sim::BodyId>(id), .position = position, .size = size}};
}

TEST(Picture, BringsAllOfAChainIntoThePresentWithItsNearestLink) {
  sim::Level level = yard();
  for (int link = 0; link < 3; ++link) {
    const sim::Vec2 end{11 + 4.0F * link, 2};
    level.crates.push_back({.position = end + sim::Vec2{2, 0}, .size = {4, 0.5F}});
    if (link == 0) continue;
    const auto id = static_cast<sim::BodyId>(first_crate + link);
    level.joints.push_back({sim::Role::hinge, id, static_cast<sim::BodyId>(id - 1), end, end});
  }
  const auto chain = [&](float lift) {
    std::vector<sim::Thing> links;
    links.reserve(3);
    for (int link = 0; link < 3; ++link) {
      links.push_back(box_at(first_crate + link, {13 + 4.0F * link, 2 + lift}, {4, 0.5F}));
    }
    return links;
  };
  TwoTimes scene(level);
  scene.past = [&](double) { return chain(2); };
  for (const sim::Thing& link : chain(0)) scene.present.push_back(link);
  const auto expect_whole = [&] {
    for (const sim::LevelJoint& joint : level.joints) {
      const auto ends = joint_ends(level, joint, scene.picture.bodies).value();
      EXPECT_LT(length(ends[0] - ends[1]), 0.001);
    }
  };
  for (int frame = 0; frame < 20; ++frame) {
    scene.frames(1);
    expect_whole();
  }
  EXPECT_NEAR(scene.drawn(first_crate + 2).position.y, 2, 0.001);

  scene.present.pop_back();
  scene.frames(1);
  expect_whole();
}

TEST(Picture, LeavesAThingInThePastWhileThePresentHasItsSuccessor) {
  TwoTimes scene(yard());
  scene.past = [](double) { return std::vector{box_at(8000, {20, 5})}; };
  scene.present.push_back(box_at(8000, {11, 1.5F}));
  scene.present.back().generation = 1;
  scene.frames(20);
  EXPECT_EQ(scene.drawn(8000).position.x, 20);
  scene.present.back().generation = 0;
  scene.frames(20);
  EXPECT_EQ(scene.drawn(8000).position.x, 11);
}

TEST(Picture, TurnsACrateWithTheSpinningPlatformThatItRides) {
  sim::Level level = yard();
  const sim::Vec2 pivot{28, 8};
  level.platforms = {{.shapes = {sim::Polygon::of(sim::Box::around(pivot, {12, 1}))},
                      .path = {{0, 0}},
                      .spin = 0.4F,
                      .pivot = pivot}};
  const auto rider = [&](double tick) {
    const float angle = level.platforms[0].angle_at(tick, 60);
    sim::Thing crate = box_at(first_crate, pivot + rotated({4, 1}, sim::direction_of(angle)));
    crate.angle = angle;
    return crate;
  };
  TwoTimes scene(level);
  scene.past = [&](double tick) { return std::vector{rider(tick)}; };
  scene.frames(60);
  const sim::Body wanted = rider(scene.picture.tick);
  EXPECT_LT(length(scene.drawn(first_crate).position - wanted.position), 0.02);
  EXPECT_NEAR(scene.drawn(first_crate).angle, wanted.angle, 0.005);
}

}  // namespace
}  // namespace seamless::client
