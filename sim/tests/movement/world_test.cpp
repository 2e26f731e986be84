// Zones, crates, other players, and the calls that rules make.
#include <cmath>

#include "movement/course.hpp"

namespace seamless::sim {
namespace {

using button::dash;
using button::jump;
using button::left;
using button::right;

testing::AssertionResult is_at(Vec2 actual, Vec2 expected, float tolerance = 0.001F) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "at " << actual << ", not " << expected;
}

TEST(Speed, NothingThinIsPassedUnnoticedAtAHundredMetresASecond) {
  for (const int rate : {10, 30, 60, 120}) {
    sweep_variations([&](const Variation& variation) {
      const Box thin{{20, 2}, {20.1F, 50}};
      const auto rush = [&](Course course, BodyId id = 0) {
        course.floor().settings.tick_rate = rate;
        course.settings.player.run_speed = 100;
        Play play(course, {10 + 3 * variation.offset, standing_y + variation.speed - 1});
        play.push({100, 0}, id);
        play.hold(id == 0 ? right : 0, 0.2F);
        return play;
      };
      EXPECT_NEAR(rush(Course(variation).box(thin)).position().x, 20 - half_width, 0.001);
      EXPECT_GE(rush(Course(variation).zone(thin, Role::hazard)).count(EventType::died), 1);
      EXPECT_EQ(rush(Course(variation).zone(thin, Role::goal)).count(EventType::finish), 1);
      const Course with_crate = Course(variation).box(thin).crate({15 + variation.offset, 9});
      EXPECT_LT(rush(with_crate, first_crate).position(first_crate).x, 19.52);
    });
  }
}

TEST(Zones, EveryEntryIsRaisedAndDeathGoesBackToTheLastCheckpoint) {
  Course course;
  course.floor().zone({{10, 2}, {11, 5}}, Role::checkpoint, {10.5F, 2});
  Play play(course.zone({{20, 2}, {21, 3}}, Role::hazard), {5, standing_y});
  play.until(right, [&] { return play.position().x > 13; });
  play.until(left, [&] { return play.position().x < 8; });
  EXPECT_EQ(play.count(EventType::checkpoint), 2);
  play.until(right, [&] { return play.count(EventType::died) == 1; });
  EXPECT_TRUE(is_at(play.position(), {10.5F, standing_y}));
  EXPECT_EQ(play.velocity(), Vec2{});
  play.hold(0, 1);
  EXPECT_EQ(play.count(EventType::checkpoint), 3);
  EXPECT_EQ(play.count(EventType::respawn), 1);
}

TEST(Zones, AreMetInOrderWithinOneTick) {
  Course course;
  course.floor()
      .zone({{6.6F, 2}, {6.7F, 5}}, Role::goal)
      .zone({{6.3F, 2}, {6.4F, 5}}, Role::hazard);
  Play play(course.zone({{6, 2}, {6.1F, 5}}, Role::checkpoint, {3, 2}), {5.5F, standing_y});
  play.push({100, 0});
  play.step();
  ASSERT_EQ(play.events.size(), 3);
  EXPECT_EQ(play.events[0].type, EventType::checkpoint);
  EXPECT_EQ(play.events[0].subject, 2);
  EXPECT_EQ(play.events[1].type, EventType::died);
  EXPECT_TRUE(is_at(play.position(), {3, standing_y}));
}

TEST(Zones, APairOfTeleportsSendsOnceAndATeleportIntoAGoalFinishes) {
  Course course;
  course.floor().zone({{10, 2}, {11, 4}}, Role::teleport, {30.5F, 2});
  course.zone({{30, 2}, {31, 4}}, Role::teleport, {10.5F, 2}).zone({{30, 2}, {31, 4}}, Role::goal);
  Play play(course, {5, standing_y});
  play.hold(right, 1.5F);
  EXPECT_EQ(play.count(EventType::teleported), 1);
  EXPECT_EQ(play.count(EventType::finish), 1);
  EXPECT_GT(play.position().x, 35);
}

TEST(Level, WhatLeavesItComesBack) {
  Play play(Course().box({{0, 0}, {10, 2}}).crate({8, 2.5F}), {5, standing_y});
  play.until(right, [&] { return play.count(EventType::died) == 1; });
  play.hold(0, 2);
  EXPECT_EQ(play.count(EventType::respawn), 2);
  EXPECT_TRUE(is_at(play.position(), {5, standing_y}));
  EXPECT_TRUE(is_at(play.position(first_crate), {8, 2.5F}, 0.005F));
}

TEST(Crates, AStackOfFiveBearsAPlayer) {
  for (const int rate : {30, 60, 120}) {
    Course course;
    course.floor().settings.tick_rate = rate;
    for (const float y : {2.5F, 3.5F, 4.5F, 5.5F, 6.5F}) course.crate({10, y});
    Play play(course, {10, 8.5F});
    play.hold(0, 0.5F);
    for (int tick = 0; tick < 10 * rate; ++tick) {
      // Shuffling keeps the stack awake.
      play.step(tick % 2 == 0 ? 0 : tick % 4 == 1 ? left : right);
      float top = floor_y;
      for (BodyId id = first_crate; id < first_crate + 5; ++id) {
        ASSERT_NEAR(play.position(id).y - 0.5F, top, 0.02) << rate;
        top = play.position(id).y + 0.5F;
      }
      ASSERT_NEAR(play.position().y - 0.7F, top, 0.02);
      ASSERT_TRUE(play.grounded());
    }
  }
}

TEST(Crates, OneThatIsJammedStopsThePlayer) {
  sweep_variations([](const Variation& variation) {
    Play play(
        Course(variation).floor().tiles({{20, 2}, {21, 6}}).crate({17 + variation.offset, 2.5F}),
        {variation.speed > 5 ? 8.0F : 16.0F, standing_y});
    play.until(right, [&] {
      EXPECT_LT(play.position().x + half_width, play.position(first_crate).x - 0.5F + 0.03F);
      return play.world.tick() == 240;
    });
    EXPECT_TRUE(is_at(play.position(), {19 - half_width, standing_y}, 0.02F));
    EXPECT_NEAR(play.velocity().x, 0, 0.01);
  });
}

TEST(Crates, CanBeRiddenOnAConveyorAndOnALift) {
  Play belt(Course().tiles({{0, 1}, {50, 2}}, Role::conveyor, 3).crate({5, 2.5F}), {5, 3.7F});
  Play lift(Course().platform({{3, 1}, {7, 2}}, {0, 3}, 2).crate({5, 2.5F}), {5, 3.7F});
  for (Play* play : {&belt, &lift}) {
    for (int tick = 0; tick < 300; ++tick) {
      play->step();
      ASSERT_TRUE(is_at(play->position() - play->position(first_crate), {0, 1.2F}, 0.02F)) << tick;
      ASSERT_TRUE(play->grounded());
    }
    EXPECT_GT(length(play->position() - Vec2{5, 3.7F}), 1.5);
  }
}

TEST(Crates, FarFromAnyPlayerStillFallAndAreHitByPlatforms) {
  Course course;
  course.floor().crate({80, 10}).crate({60, 2.5F}).platform({{50, 2}, {52, 3}}, {12, 0}, 4);
  Play play(course, {5, standing_y});
  play.hold(0, 5);
  EXPECT_TRUE(is_at(play.position(first_crate), {80, 2.5F}, 0.005F));
  EXPECT_TRUE(play.has(body_flag::grounded, first_crate));
  EXPECT_GT(play.position(first_crate + 1).x, 64.45);
}

TEST(Crates, FallWhenWhatHeldThemIsTakenAway) {
  for (const bool removed : {false, true}) {
    Play play(Course().floor().crate({50, 2.5F}).crate({50, 3.5F}), {5, standing_y});
    play.hold(0, 2);
    removed ? play.world.remove(first_crate) : play.teleport({70, 2.5F}, first_crate);
    play.hold(0, 1);
    EXPECT_TRUE(is_at(play.position(first_crate + 1), {50, 2.5F}, 0.005F));
  }
}

TEST(Crates, TipOverALedgeUnderAPlayer) {
  Play play(Course().floor().box({{0, 2}, {10, 6}}).crate({9.9F, 6.25F}, {3, 0.5F}), {9, 7.2F});
  play.until(right, [&] { return play.position().x > 10.3F; });
  play.hold(0, 2);
  EXPECT_LT(play.position(first_crate).y, 6);
}

TEST(Crates, AreAddedUpToTheLimit) {
  Play play(Course().floor(), {1, standing_y});
  for (std::size_t id = max_players; id < max_bodies; ++id) {
    ASSERT_EQ(play.world.add_crate({{3 + 0.1F * (id - max_players), 2.04F}, {0.08F, 0.08F}}), id);
  }
  EXPECT_EQ(play.world.add_crate({{50, 20}}), std::nullopt);
  play.world.remove(100);
  EXPECT_EQ(play.world.add_crate({{50, 20}}), 100);
}

Play crowd(int count, bool collide, Vec2 start = {20, standing_y}) {
  Course course;
  course.floor().tiles({{0, 2}, {1, 9}}).settings.player.collide = collide;
  Play play(course, start);
  for (int id = 1; id < count; ++id) play.world.add_player(id);
  return play;
}

TEST(Players, StandOnEachOtherAndAreCarried) {
  Play play = crowd(2, true);
  play.teleport({20, 6}, 1);
  play.hold(0, 1);
  for (int tick = 0; tick < 90; ++tick) {
    play.step(right | (tick > 20 ? jump : 0));
    ASSERT_TRUE(is_at(play.position(1) - play.position(), {0, 1.4F}, 0.01F)) << tick;
  }
  EXPECT_GT(play.position().x, 30);
}

TEST(Players, ADashKnocksAnotherBack) {
  for (const float gap : {0.0F, 2.0F}) {
    Play play = crowd(2, true);
    play.teleport({20.8F + gap, standing_y}, 1);
    play.hold(0, 0.1F);
    play.until(dash, [&] { return play.velocity(1).x > 0; });
    EXPECT_EQ(play.velocity(1).x, 18);
    play.hold(0, 1.5F);
    EXPECT_GT(play.position(1).x, play.position().x + 4);
  }
}

TEST(Players, TouchOnceWhetherOrNotTheyCollide) {
  for (const bool collide : {false, true}) {
    Play play = crowd(2, collide);
    play.teleport({25, standing_y}, 1);
    play.hold(right, 2);
    ASSERT_EQ(play.count(EventType::touched), 1);
    EXPECT_EQ(play.events[0].subject, 1);
    EXPECT_NEAR(play.position(1).x, collide ? play.position().x + 0.8F : 25, 0.01);
  }
}

TEST(Players, ThatShareASpawnDriftApart) {
  for (const float x : {1.5F, 40.0F}) {
    Play play = crowd(16, true, {x, standing_y});
    for (int tick = 0; tick < 360; ++tick) {
      play.step();
      for (const Body& body : play.world.bodies()) {
        ASSERT_LT(length(body.velocity), 5);
        ASSERT_NEAR(body.position.y, standing_y, 0.01) << tick;
        ASSERT_GT(body.position.x, 1.39);
      }
    }
    std::vector<float> places;
    for (const Body& body : play.world.bodies()) places.push_back(body.position.x);
    std::sort(places.begin(), places.end());
    for (std::size_t index = 1; index < places.size(); ++index) {
      ASSERT_GT(places[index] - places[index - 1], 0.76);
    }
  }
}

TEST(Teleport, AShortOneStopsFlushAtAWall) {
  Play play(Course().floor().box({{10, 2}, {10.1F, 9}}), {9.5F, standing_y});
  play.teleport({9.74F, standing_y});
  EXPECT_TRUE(is_at(play.position(), {9.6F, standing_y}));
  EXPECT_EQ(play.world.find(0)->warps, 0);
}

TEST(Teleport, AShallowOverlapIsBumpedOutUpDownLeftOrRight) {
  sweep_variations([](const Variation& variation) {
    const float in = 0.01F + 0.24F * variation.offset;
    Play play(Course(variation).floor().tiles({{10, 10}, {14, 14}}), {5, standing_y});
    const auto ends_at = [&](Vec2 target, Vec2 expected) {
      play.teleport(target);
      EXPECT_TRUE(is_at(play.position(), expected));
    };
    ends_at({12, 14.7F - in}, {12, 14.7F});
    ends_at({12, 9.3F + in}, {12, 9.3F});
    ends_at({9.6F + in, 12}, {9.6F, 12});
    ends_at({14.4F - in, 12}, {14.4F, 12});
    ends_at({9.62F, 14.7F - in}, {9.62F, 14.7F});
    play.step();
    EXPECT_TRUE(play.events.empty());
  });
}

TEST(Teleport, ADeepOverlapGoesToTheNearestFreePlaceOrElseRespawns) {
  Course course;
  course.floor().tiles({{10, 2}, {30, 10}}).tiles({{10, 12}, {30, 30}});
  Play play(course.tiles({{10, 10}, {20, 12}}).tiles({{21, 10}, {30, 12}}), {5, standing_y});
  play.teleport({22, 9});
  EXPECT_TRUE(is_at(play.position(), {20.6F, 10.7F}));
  play.step();
  EXPECT_EQ(play.count(EventType::ejected), 1);
  play.teleport({20, 20});
  EXPECT_TRUE(is_at(play.position(), {5, standing_y}));
  play.step();
  EXPECT_EQ(play.count(EventType::respawn), 1);
}

TEST(Spawn, InsideAOneTileFloorEndsOnTopOfIt) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    const Vec2 inside{10 + variation.offset, variation.speed / 25};
    Play play(course.tiles({{0, 0}, {30, 1}}).crate(inside + Vec2{5, 0}), inside);
    play.hold(0, 2);
    EXPECT_TRUE(is_at(play.position(), {inside.x, 1.7F}));
    EXPECT_TRUE(is_at(play.position(first_crate), {inside.x + 5, 1.5F}, 0.005F));
  });
}

TEST(Spawn, ThatIsBuriedDeepIsLeftUpwards) {
  EXPECT_TRUE(is_at(Play(Course().tiles({{0, 0}, {40, 40}}), {20, 9}).position(), {20, 40.7F}));
}

TEST(PassThrough, LastsUntilThePlayerIsClear) {
  Play play(Course().floor().tiles({{10, 2}, {15, 9}}).box({{20, 2}, {21, 9}}), {8, standing_y});
  play.world.set_pass_through(0, true);
  play.until(right, [&] { return play.position().x > 12; });
  play.world.set_pass_through(0, false);
  EXPECT_TRUE(play.has(body_flag::passing_through));
  play.hold(right, 2);
  EXPECT_FALSE(play.has(body_flag::passing_through));
  EXPECT_TRUE(is_at(play.position(), {20 - half_width, standing_y}));
  EXPECT_TRUE(play.events.empty());
}

TEST(PassThrough, LetsACrateFallThroughOneFloor) {
  Play play(Course().floor().box({{10, 8}, {20, 9}}).crate({15, 9.5F}), {5, standing_y});
  play.world.set_pass_through(first_crate, true);
  play.hold(0, 0.2F);
  play.world.set_pass_through(first_crate, false);
  play.hold(0, 2);
  EXPECT_TRUE(is_at(play.position(first_crate), {15, 2.5F}, 0.005F));
}

TEST(Frozen, BodiesStayPutAndAreSolid) {
  Play play(Course().floor().crate({10, 2.5F}).crate({20, 9}), {5, 6});
  for (const BodyId id : {0, 64, 65}) play.world.set_frozen(id, true);
  play.hold(right | jump, 1);
  EXPECT_TRUE(is_at(play.position(), {5, 6}));
  EXPECT_TRUE(is_at(play.position(65), {20, 9}));
  play.world.set_frozen(0, false);
  play.world.set_frozen(65, false);
  play.hold(0, 1);
  play.hold(right, 1);
  EXPECT_TRUE(is_at(play.position(), {9.1F, standing_y}));
  EXPECT_TRUE(is_at(play.position(65), {20, 2.5F}, 0.005F));
}

TEST(World, APlayerThatGrowsKeepsItsFeetAndLeavesTheWall) {
  Play play(Course().floor().tiles({{10, 2}, {11, 9}}), {9.6F, standing_y});
  play.world.set_player_settings(0, {.width = 1.2F, .height = 3, .rigid = rigid_players()});
  EXPECT_TRUE(is_at(play.position(), {9.4F, 3.5F}));
}

TEST(World, RefusesBadNumbersAndIgnoresUnknownBodies) {
  Play play(Course().floor(), {5, standing_y});
  World& world = play.world;
  const std::uint64_t before = world.hash();
  EXPECT_THROW(world.teleport(0, {NAN, 0}), std::invalid_argument);
  EXPECT_THROW(world.push(0, {0, INFINITY}), std::invalid_argument);
  EXPECT_THROW(world.add_crate({{5, 5}, {0, 1}}), std::invalid_argument);
  EXPECT_THROW(world.add_crate({{5, 5}, {1, 1}, NAN}), std::invalid_argument);
  EXPECT_THROW(world.add_player(64), std::invalid_argument);
  EXPECT_THROW(world.set_player_settings(0, {.width = 0}), std::invalid_argument);
  EXPECT_THROW(world.restore({{.id = 3}}), std::invalid_argument);
  world.teleport(7, {1, 1});
  world.push(700, {1, 1});
  world.remove(no_body);
  world.respawn(first_crate);
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace seamless::sim
