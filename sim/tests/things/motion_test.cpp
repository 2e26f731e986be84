// Spawning, listing, moving and removing things of each shape and motion.
#include <cmath>

#include "things/workshop.hpp"

namespace seamless::sim {
namespace {

/// Each is a metre high, with its centre half-way up.
std::vector<ThingClass> of_each_shape(Motion motion) {
  return {{.name = "box", .motion = motion},
          {.name = "circle", .shape = ShapeKind::circle, .motion = motion},
          {.name = "polygon",
           .shape = ShapeKind::polygon,
           .outline = {{{{-0.7F, -0.5F}, {0.7F, -0.5F}, {0.4F, 0.5F}, {-0.4F, 0.5F}}}, 4},
           .motion = motion}};
}

ThingClass walker() {
  return {.name = "walker",
          .motion = Motion::controlled,
          .walker = {.run_speed = 4, .rigid = rigid_players()}};
}

TEST(FreeThing, FallsIsListedMovedAndRemoved) {
  for (const char* name : {"box", "circle", "polygon"}) {
    SCOPED_TRACE(name);
    Workshop shop(of_each_shape(Motion::free));
    Room& room = shop.room();
    const BodyId id = shop.spawn({name, {20, 10}});
    shop.step(120);
    EXPECT_NEAR(shop.body(id).position.y, 2.5F, 0.02);
    EXPECT_TRUE(shop.body(id).has(body_flag::grounded));
    EXPECT_THAT(room.things(name), ElementsAre(shop.body(id)));
    EXPECT_THAT(room.things(), SizeIs(2));

    room.teleport(id, {30, 1.8F});
    EXPECT_NEAR(shop.body(id).position.y, 2.5F, 0.03);
    room.teleport(id, {30, 20});
    room.set_velocity(id, {6, 0}, 1);
    shop.step(30);
    EXPECT_NEAR(shop.body(id).position.x, 33, 0.01);
    EXPECT_NEAR(shop.body(id).angle, 0.5F, 0.01);
    room.remove(id);
    EXPECT_THAT(room.things(name), IsEmpty());
    shop.step();
  }
}

TEST(FixedThing, BearsPlayersAndCratesUntilItIsRemoved) {
  for (const char* name : {"box", "circle", "polygon"}) {
    SCOPED_TRACE(name);
    Workshop shop(of_each_shape(Motion::fixed));
    const std::array ids{shop.spawn({name, {20, 10}}), shop.spawn({name, {30, 10}})};
    const BodyId crate = shop.room().spawn_crate({{30, 11.2F}}).value_or(no_body);
    shop.room().teleport(0, {20, 30});
    shop.room().push(ids[0], {5, 5});
    shop.step(180);
    EXPECT_THAT(shop.body(0).position, IsNear(Vec2{20, 11.2F}, 0.03));
    EXPECT_THAT(shop.body(crate).position, IsNear(Vec2{30, 11}, 0.03));
    for (const BodyId id : ids) shop.room().remove(id);
    shop.step(90);
    EXPECT_NEAR(shop.body(0).position.y, standing_y, 0.02);
    EXPECT_NEAR(shop.body(crate).position.y, 2.5F, 0.02);
  }
}

TEST(FixedThing, ARowOfThemHasNoSeamsAndOneOnTopIsAWall) {
  Workshop shop(of_each_shape(Motion::fixed));
  for (int x = 10; x < 30; ++x) shop.spawn({"box", {x + 0.5F, 10}});
  shop.spawn({"box", {29.5F, 11}});
  shop.room().teleport(0, {11, 11.2F});
  shop.match.set_buttons(0, button::right);
  shop.step(20);
  for (int tick = 0; tick < 80; ++tick) {
    const Vec2 before = shop.body(0).position;
    shop.step();
    ASSERT_THAT((shop.body(0).position - before) * 60, IsNear(Vec2{10, 0}, 0.05)) << tick;
  }
  shop.step(60);
  EXPECT_NEAR(shop.body(0).position.x, 29 - half_width, 0.02);
}

TEST(FixedThing, MovesAsideWhatItAppearsOn) {
  Workshop shop(of_each_shape(Motion::fixed));
  const BodyId crate = shop.room().spawn_crate({{20, 2.5F}}).value_or(no_body);
  shop.step(10);
  shop.spawn({"box", {5.6F, 2.5F}});
  shop.spawn({"box", {20.6F, 2.5F}});
  shop.step(60);
  EXPECT_NEAR(shop.body(0).position.x, 5.1F - half_width, 0.05);
  EXPECT_LT(shop.body(crate).position.x, 19.65F);
  EXPECT_EQ(shop.count(EventType::crushed), 0);
}

TEST(TimedThing, CarriesAPlayerThroughTheAirAndIgnoresTerrain) {
  Workshop shop(of_each_shape(Motion::timed));
  const BodyId lift = shop.spawn({.class_name = "box", .position = {20, 10}, .size = Vec2{3, 1}});
  const BodyId mole = shop.spawn({"circle", {50, 1}, {2, 0}});
  shop.room().teleport(0, {20, 11.2F});
  shop.step(60);
  for (const Vec2 velocity : {Vec2{3, 2}, Vec2{-3, -2}}) {
    shop.room().set_velocity(lift, velocity);
    const Vec2 start = shop.body(lift).position;
    shop.step(60);
    EXPECT_THAT(shop.body(lift).position, IsNear(start + velocity, 0.01));
    EXPECT_THAT(shop.body(0).position, IsNear(start + velocity + Vec2{0, 1.2F}, 0.12));
  }
  EXPECT_THAT(shop.body(mole).position, IsNear(Vec2{56, 1}, 0.01));
}

TEST(TimedThing, PushesAPlayerAndCrushesItAgainstAWall) {
  Course course = yard();
  Workshop shop(of_each_shape(Motion::timed), course.box({{22, 2}, {23, 20}}));
  shop.room().teleport(0, {20, standing_y});
  shop.spawn({.class_name = "box", .position = {16, 4}, .velocity = {3, 0}, .size = Vec2{4, 4}});
  shop.step(60);
  EXPECT_NEAR(shop.body(0).position.x, 21 + half_width, 0.03);
  shop.step(20);
  EXPECT_EQ(shop.count(EventType::crushed), 1);
}

TEST(Walker, RunsAndJumpsByTheRulesButtons) {
  Workshop shop({walker()});
  const BodyId id = shop.spawn({"walker", {20, 2.5F}});
  shop.room().steer(id, button::right);
  shop.step(60);
  EXPECT_THAT(shop.body(id).velocity, IsNear(Vec2{4, 0}, 0.01));
  shop.room().steer(id, button::jump);
  shop.step(26);
  EXPECT_NEAR(shop.body(id).position.y, 2.5F + full_jump_m, 0.03);
  shop.room().set_frozen(id, true);
  shop.step(30);
  EXPECT_NEAR(shop.body(id).position.y, 2.5F + full_jump_m, 0.03);
}

TEST(Walker, MeetsPlayersWithoutBlockingThemAndTakesNoPickup) {
  Course course = yard();
  draw(course, post_at(7), {});
  Workshop shop({walker()}, course);
  const BodyId id = shop.spawn({"walker", {10, 2.5F}});
  shop.room().steer(id, button::left);
  shop.step(120);
  EXPECT_THAT(shop.entered, ElementsAre(std::pair(id, BodyId{0})));
  EXPECT_EQ(shop.exited, shop.entered);
  EXPECT_EQ(shop.body(0).position.x, 5);
  EXPECT_EQ(shop.count(EventType::pickup), 0);
}

TEST(Things, OneThatIsLostDiesAndIsRemoved) {
  Course course = yard();
  Workshop shop({walker(), {.name = "rock"}, {.name = "shot", .motion = Motion::timed}},
                course.zone(post_at(30), Role::hazard));
  const std::array ids{shop.spawn({"walker", {28, 2.5F}}), shop.spawn({"rock", {99, 30}, {50, 0}}),
                       shop.spawn({"shot", {50, 30}, {0, -100}})};
  shop.room().steer(ids[0], button::right);
  shop.step(60);
  EXPECT_THAT(shop.room().things(), SizeIs(1));
  EXPECT_EQ(shop.count(EventType::died), 3);
  for (const BodyId id : ids) EXPECT_EQ(std::ranges::count(shop.events, id, &Event::body), 1);
}

TEST(Things, ARoomHoldsAllItsIdsWorth) {
  for (const Motion motion : {Motion::fixed, Motion::free}) {
    Workshop shop({{.name = "dot", .size = {0.2F, 0.2F}, .motion = motion, .sensor = true}});
    for (std::size_t index = 0; index < max_things - max_players; ++index) {
      const std::size_t row = index / 200;
      ASSERT_EQ(shop.spawn({"dot", {10 + 0.4F * (index % 200), 2.1F + 0.4F * row}}),
                max_players + index);
    }
    EXPECT_FALSE(shop.room().spawn_thing({"dot", {20, 30}}));
    EXPECT_FALSE(shop.room().spawn_crate({{20, 30}}));
    shop.step(3);
    EXPECT_THAT(shop.entered, IsEmpty());
    shop.room().remove(5000);
    EXPECT_EQ(shop.spawn({"dot", {5, 3}}), 5000);
    shop.step();
    EXPECT_THAT(shop.entered, ElementsAre(std::pair(BodyId{5000}, BodyId{0})));
  }
}

TEST(Things, ARoomHoldsOnlySoManyWalkers) {
  Workshop shop({walker()});
  for (std::size_t count = 0; count < thing_limit::walkers; ++count) {
    ASSERT_TRUE(shop.room().spawn_thing({"walker", {20, 2.5F}}));
  }
  EXPECT_FALSE(shop.room().spawn_thing({"walker", {20, 2.5F}}));
  shop.step(3);
  EXPECT_THAT(shop.room().things("walker"), SizeIs(thing_limit::walkers));
}

TEST(Things, ABadSpawnSaysWhatIsWrongAndLeavesNothing) {
  Course course = yard();
  draw(course, post_at(30), {.kind = "coin"});
  Workshop shop({walker(), {.name = "rock"}}, course);
  const auto error = [&](const ThingSpawn& spawn) { return error_of([&] { shop.spawn(spawn); }); };
  const float nan = std::nanf("");
  EXPECT_THAT(error({"rokc"}), HasSubstr("did you mean 'rock'?"));
  EXPECT_THAT(error({"player"}), HasSubstr("declare another"));
  EXPECT_THAT(error({"coin"}), HasSubstr("cannot be spawned"));
  EXPECT_THAT(error({"rock", {nan, 0}}), HasSubstr("a position"));
  EXPECT_THAT(error({"rock", {}, {0, nan}}), HasSubstr("a velocity"));
  EXPECT_THAT(error({.class_name = "rock", .angle = nan}), HasSubstr("an angle"));
  EXPECT_THAT(error({.class_name = "rock", .spin = 1e4F}), HasSubstr("a spin"));
  EXPECT_THAT(error({.class_name = "rock", .size = Vec2{1, nan}}), HasSubstr("sides"));
  EXPECT_THAT(error({.class_name = "walker", .size = Vec2{9, 1}}), HasSubstr("a walker's sides"));
  EXPECT_THAT(error({.class_name = "rock", .object = 3}), HasSubstr("no object 3"));
  EXPECT_THAT(shop.room().things(), SizeIs(1));
  shop.step();
}

}  // namespace
}  // namespace seamless::sim
