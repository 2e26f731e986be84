// Sensors, projectiles and contacts.
#include "sim/core/trigonometry.hpp"
#include "things/workshop.hpp"

namespace seamless::sim {
namespace {

using Pair = Workshop::Pair;

ThingClass area() { return {.name = "area", .motion = Motion::fixed, .sensor = true}; }

ThingClass shot(bool is_sensor) {
  return {.name = "shot",
          .shape = ShapeKind::circle,
          .size = {0.1F, 0.1F},
          .gravity_scale = 0,
          .sensor = is_sensor,
          .reports_contacts = true};
}

TEST(Sensor, TellsOnceOfEnteringAndOnceOfLeaving) {
  Workshop shop({area()});
  const BodyId id = shop.spawn({"area", {10, 2.5F}});
  shop.match.set_buttons(0, button::right);
  for (int tick = 0; tick < 60; ++tick) {
    shop.step();
    const float x = shop.body(0).position.x;
    ASSERT_THAT(shop.entered, SizeIs(x > 9.5F - half_width ? 1 : 0)) << x;
    ASSERT_THAT(shop.exited, SizeIs(x > 10.5F + half_width ? 1 : 0)) << x;
  }
  EXPECT_THAT(shop.exited, ElementsAre(Pair(id, 0)));
}

TEST(Sensor, NoticesWhatSleepsTeleportsOrIsRemoved) {
  Workshop shop({area()});
  const BodyId crate = shop.room().spawn_crate({{20, 2.5F}}).value_or(no_body);
  shop.step(60);
  const BodyId id = shop.spawn({"area", {20, 2.5F}});
  shop.step(60);
  EXPECT_THAT(shop.entered, ElementsAre(Pair(id, crate)));
  shop.room().teleport(id, {5, 2.5F});
  shop.step();
  EXPECT_THAT(shop.exited, ElementsAre(Pair(id, crate)));
  shop.room().remove(0);
  shop.step();
  EXPECT_THAT(shop.entered, ElementsAre(Pair(id, crate), Pair(id, 0)));
  EXPECT_EQ(shop.exited, shop.entered);
}

TEST(Sensor, AShotMeetsThoseInItsWayInOrderButNeverItsOwner) {
  Workshop shop({shot(true)});
  for (int id = 1; id < 3; ++id) shop.match.join(player_numbered(id));
  shop.step();
  shop.room().teleport(1, {6.3F, standing_y});
  shop.room().teleport(2, {6, standing_y});
  const BodyId id =
      shop.spawn({.class_name = "shot", .position = {5, 3}, .velocity = {120, 0}, .owner = 0});
  shop.step(3);
  EXPECT_THAT(shop.entered, ElementsAre(Pair(id, 2), Pair(id, 1)));
  EXPECT_THAT(shop.exited, SizeIs(2));
  EXPECT_THAT(shop.contacts, IsEmpty());
  EXPECT_EQ(shop.body(id).velocity, (Vec2{120, 0}));
}

TEST(Sensor, OverlapsPastTheLimitAreLeftOut) {
  Workshop shop({area()});
  for (int count = 0; count < 130; ++count) shop.spawn({"area", {20, 10}});
  shop.step(2);
  EXPECT_THAT(shop.entered, SizeIs(thing_limit::overlaps));
  for (const Body& each : shop.room().things("area")) shop.room().remove(each.id);
  shop.step();
  EXPECT_THAT(shop.exited, SizeIs(thing_limit::overlaps));
}

TEST(Projectile, NeverPassesAThinWall) {
  for (const bool is_sensor : {false, true}) {
    for (int offset = 0; offset < 20; ++offset) {
      SCOPED_TRACE(testing::Message() << "sensor " << is_sensor << ", offset " << offset);
      Course course = yard();
      const auto gate = draw(course, {{30, 2}, {30.05F, 20}}, {.role = Role::gate});
      Workshop shop({shot(is_sensor)}, course);
      const BodyId id = shop.spawn({"shot", {20 + 0.1F * offset, 10}, {120, 0}});
      shop.step(20);
      ASSERT_LT(shop.body(id).position.x, 30);
      ASSERT_THAT(shop.contacts, SizeIs(1));
      const ThingContact& hit = shop.contacts[0];
      ASSERT_EQ(Pair(hit.thing, hit.other), Pair(id, device_id(gate)));
      ASSERT_THAT(hit.point, IsNear(Vec2{30, 10}, 0.02));
      ASSERT_THAT(hit.normal, IsNear(Vec2{-1, 0}, 0.001));
      const float momentum = 0.5F * pi * 0.05F * 0.05F * 120;
      ASSERT_NEAR(hit.impulse, momentum, 0.15F * momentum);
    }
  }
}

TEST(Projectile, HitsAPlayerAWalkerOrACrateFromAnySide) {
  for (const std::string target : {"player", "walker", "crate"}) {
    for (const float speed : {8.0F, 47.0F, 120.0F}) {
      for (int side = 0; side < 16; ++side) {
        SCOPED_TRACE(testing::Message() << target << " at " << speed << " from " << side);
        Workshop shop({shot(false), {.name = "walker", .motion = Motion::controlled}}, yard(),
                      {{"physics.gravity", "0.1"}});
        const Vec2 place{50, 30};
        const BodyId victim = target == "player" ? 0 : shop.spawn({target, place});
        shop.room().teleport(victim, place);
        const Vec2 way = direction_of(side * pi / 8);
        const BodyId id = shop.spawn({"shot", place - way * (4 + 0.13F * side), way * speed});
        shop.step(50);
        ASSERT_FALSE(shop.contacts.empty());
        ASSERT_EQ(Pair(shop.contacts[0].thing, shop.contacts[0].other), Pair(id, victim));
        ASSERT_LT(dot(shop.contacts[0].normal, way), 0);
        ASSERT_GT(shop.contacts[0].impulse, 0);
        // Its momentum gives even the crate less than 1 m/s.
        ASSERT_THAT(shop.body(victim).position, IsNear(place, 1));
      }
    }
  }
}

TEST(Projectile, HitsARunnerWhoComesTowardsItButNotItsOwner) {
  for (int offset = 0; offset < 20; ++offset) {
    Workshop shop({shot(false)});
    shop.match.set_buttons(0, button::right);
    shop.spawn({.class_name = "shot", .position = {20, 2.4F}, .velocity = {-60, 0}, .owner = 0});
    const BodyId id = shop.spawn({"shot", {20 + 0.06F * offset, 3}, {-60, 0}});
    shop.step(20);
    ASSERT_THAT(shop.contacts, SizeIs(1)) << offset;
    ASSERT_EQ(Pair(shop.contacts[0].thing, shop.contacts[0].other), Pair(id, 0));
    ASSERT_GT(shop.body(id).position.x, shop.body(0).position.x);
  }
}

TEST(Contact, RollingOverTilesOrWakingIsNoNewOneButAWallIs) {
  Course course = yard();
  Workshop shop({{.name = "ball", .shape = ShapeKind::circle, .reports_contacts = true}},
                course.tiles({{40, 2}, {41, 6}}));
  const BodyId id = shop.spawn({"ball", {20, 7.5F}});
  shop.step(120);
  ASSERT_THAT(shop.contacts, SizeIs(1));
  EXPECT_EQ(shop.contacts[0].other, no_body);
  EXPECT_NEAR(shop.contacts[0].impulse, 0.5F * pi / 4 * 20, 0.5);
  shop.room().push(id, {15, 0});
  shop.step(110);
  EXPECT_THAT(shop.contacts, SizeIs(1));
  shop.step(10);
  ASSERT_THAT(shop.contacts, SizeIs(2));
  EXPECT_THAT(shop.contacts[1].normal, IsNear(Vec2{-1, 0}, 0.01));
}

TEST(Contact, AFixedThingHearsOnceOfAPlayerWhoLandsOnItOrRunsIntoIt) {
  Workshop shop({{.name = "block", .motion = Motion::fixed, .reports_contacts = true}});
  const BodyId id = shop.spawn({"block", {10, 2.5F}});
  shop.match.set_buttons(0, button::right);
  shop.step(90);
  shop.match.set_buttons(0, 0);
  shop.room().teleport(0, {10, 8.7F});
  shop.step(90);
  ASSERT_THAT(shop.contacts, SizeIs(2));
  EXPECT_EQ(Pair(shop.contacts[0].thing, shop.contacts[0].other), Pair(id, 0));
  EXPECT_THAT(shop.contacts[0].normal, IsNear(Vec2{1, 0}, 0.01));
  EXPECT_NEAR(shop.contacts[0].point.x, 9.5F, 0.03);
  EXPECT_NEAR(shop.contacts[0].impulse, 0.8F * 1.4F * 10, 1);
  EXPECT_THAT(shop.contacts[1].normal, IsNear(Vec2{0, -1}, 0.01));
  EXPECT_NEAR(shop.contacts[1].impulse, 0.8F * 1.4F * 20, 1.5);
}

}  // namespace
}  // namespace seamless::sim
