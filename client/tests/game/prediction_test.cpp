#include <gtest/gtest.h>

#include <seamless/sim/random.hpp>

#include "game/playground.hpp"

namespace seamless::client {
namespace {

namespace button = sim::button;

TEST(Prediction, NeedsNoCorrectionAmongTerrainAndPlatforms) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Playground ground(obstacle_course());
    sim::Random random(seed);
    for (int move = 0; move < 150; ++move) {
      const auto buttons = static_cast<sim::Buttons>(random.below(64));
      ASSERT_EQ(ground.hold(buttons, 1 + random.below(25)), 0) << seed << " at move " << move;
    }
    EXPECT_GT(ground.events.size(), 20);
  }
}

TEST(Prediction, IsExactAgainAfterOneCorrection) {
  Playground ground(obstacle_course());
  ground.hold(button::right, 30);
  ground.server.push(me, {-3.1234F, 9.8765F});
  EXPECT_GT(ground.hold(button::right, 2), 0.2);
  EXPECT_EQ(ground.hold(button::right | button::jump, 200), 0);
}

TEST(Prediction, ReportsHowFarThePresentMoved) {
  Playground ground(yard());
  ground.hold(0, 30);
  ground.server.teleport(me, ground.server.find(me)->position + sim::Vec2{3, 0});
  EXPECT_NEAR(ground.hold(0, 2), 3, 0.001);
  ASSERT_EQ(ground.predictor.corrections().size(), 1);
  EXPECT_TRUE(ground.predictor.corrections()[0].warped);
}

TEST(Prediction, PushesCrates) {
  sim::Level level = yard();
  level.crates = {{.position = {13, 1.5F}}, {.position = {16, 1.5F}}};
  Playground ground(level);
  ground.hold(0, 30);
  EXPECT_LT(ground.hold(button::right, 120), 0.02);
  EXPECT_GT(ground.server.find(first_crate + 1)->position.x, 18);
}

TEST(Prediction, ExpectsAnotherPlayerToGoOnPushing) {
  sim::Level level = yard();
  level.spawns = {{24, 1}, {29, 1}};
  level.crates = {{.position = {27.5F, 1.5F}}};
  Playground ground(level);
  ground.server.add_player(other);
  ground.hold(0, 30);
  ground.server.set_buttons(other, button::left);
  ground.hold(0, 16);
  const float predicted_x = find_body(ground.predictor.bodies(), first_crate)->position.x;
  const float confirmed_x = ground.server.find(first_crate)->position.x;
  ground.hold(0, Playground::lead);
  EXPECT_LT(predicted_x, confirmed_x - 0.5);
  EXPECT_NEAR(predicted_x, ground.server.find(first_crate)->position.x, 0.05);
}

TEST(Prediction, StopsAtAnotherPlayerOnlyIfPlayersCollide) {
  for (const bool collide : {false, true}) {
    sim::Level level = yard();
    level.spawns = {{10, 1}, {15, 1}};
    Playground ground(level, {.player = {.collide = collide}});
    ground.server.add_player(other);
    ground.server.set_frozen(other, true);
    ground.hold(0, 30);
    EXPECT_LT(ground.hold(button::right, 90), 0.01);
    EXPECT_EQ(ground.predictor.player()->position.x < 15, collide);
  }
}

TEST(Prediction, UsesThePlayersOwnSettings) {
  const sim::PlayerSettings giant{.width = 1.5F, .height = 2.5F, .run_speed = 3};
  Playground ground(yard());
  ground.server.set_player_settings(me, giant);
  ground.predictor.tune({{me, giant}});
  EXPECT_EQ(ground.hold(button::right, 100), 0);
  EXPECT_EQ(ground.predictor.player()->velocity.x, 3);
}

TEST(Prediction, PreviewsTheNextTickWithoutChangingIt) {
  Playground ground(obstacle_course());
  ground.hold(0, 30);
  EXPECT_GT(find_body(ground.predictor.preview({button::jump}), me)->velocity.y, 10);
  const sim::Thing previewed = *find_body(ground.predictor.preview({button::left}), me);
  ground.tick(button::left);
  EXPECT_EQ(*ground.predictor.player(), previewed);
  EXPECT_TRUE(ground.events.empty());
}

TEST(Prediction, RaisesEachJumpOnceHoweverOftenItIsSimulated) {
  Playground ground(yard());
  ground.hold(0, 30);
  for (int tick = 0; tick < 20; ++tick) {
    ground.server.push(me, {1, 0});
    ground.tick(button::jump);
  }
  ASSERT_EQ(ground.events.size(), 1);
  EXPECT_EQ(ground.events[0].type, sim::EventType::jump);
}

TEST(Prediction, WaitsAtItsHorizonAndStartsAgainFromTheNextSnapshot) {
  Playground ground(yard());
  ground.hold(0, 30);
  ground.inputs.record(5000, {button::right});
  ground.predictor.advance(ground.inputs, ground.events);
  EXPECT_EQ(ground.predictor.tick(), ground.server.tick() + sim::Tick{60} * Predictor::horizon_s);

  ground.server.set_tick(4990);
  EXPECT_EQ(
      ground.predictor.reconcile(snapshot_of(ground.server), ground.server.fields(), ground.inputs),
      std::nullopt);
  EXPECT_EQ(ground.predictor.tick(), 5000);
}

TEST(Prediction, FollowsThePlayerOutOfTheWorldAndBackIn) {
  Playground ground(yard());
  ground.hold(0, 30);
  ground.server.remove(me);
  ground.hold(0, 2);
  EXPECT_EQ(ground.predictor.player(), nullptr);
  ground.server.add_player(me);
  EXPECT_EQ(ground.hold(button::left, 10), 0);
  EXPECT_NE(ground.predictor.player(), nullptr);
}

TEST(Prediction, DoesNotPullBackABodyWhoseNewsIsStale) {
  sim::Level level = yard();
  level.crates = {{.position = {12, 15}}};
  level.spawns = {{10, 13}};
  Playground ground(level);
  ground.hold(0, 20);
  const protocol::Entity old = *snapshot_of(ground.server).frame.find(first_crate);
  ground.server.step();
  ground.server.step();
  Snapshot snapshot = snapshot_of(ground.server);
  snapshot.frame.entities.back() = old;
  snapshot.frame.entities.back().stale = true;
  const sim::Thing falling = *find_body(ground.predictor.bodies(), first_crate);
  ground.predictor.reconcile(snapshot, ground.server.fields(), ground.inputs);
  EXPECT_EQ(*find_body(ground.predictor.bodies(), first_crate), falling);
}

}  // namespace
}  // namespace seamless::client
