// What a client foresees of devices, joints and scheduled changes, and what it does when wrong.
#include <iostream>

#include <gtest/gtest.h>

#include <seamless/sim/race.hpp>

#include "device_levels.hpp"
#include "scripted_mode.hpp"
#include "sim/core/trigonometry.hpp"
#include "things/observed_room.hpp"

namespace seamless::client {
namespace {

using namespace std::chrono_literals;
using sim::EventType;

class EachMover : public testing::TestWithParam<bool> {
 protected:
  testbed::ServerOptions options{.settings = with_mover(GetParam())};
};

TEST_P(EachMover, ALonePlayerAmongGatesAndCrumblingFloorsIsHardlyCorrected) {
  std::vector<float> corrections_m;
  std::size_t switched = 0;
  std::size_t crumbled = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    ObservedRoom room(testbed::gates_and_crumbles_level(), options, seed);
    Witness& player = room.join(lossy_link);
    player.random = sim::Random(seed);
    player.wanders = true;
    room->run_for(60s);
    corrections_m.insert(corrections_m.end(), player.corrections_m.begin(),
                         player.corrections_m.end());
    switched += room.count(EventType::switched, 0);
    crumbled += room.count(EventType::crumbled, 0);
  }
  std::cout << corrections_m.size() << " reconciliations, " << switched << " switches, " << crumbled
            << " floors: p99 " << quantile(corrections_m, 0.99) << " m, worst "
            << quantile(corrections_m, 1) << " m\n";
  EXPECT_GT(corrections_m.size(), 6000);
  EXPECT_GT(switched, 40);
  EXPECT_GT(crumbled, 100);
  EXPECT_LT(quantile(corrections_m, 0.99), 0.002);
}

TEST_P(EachMover, TheLoserOfARaceForACoinHasItTakenBack) {
  sim::Level level = testbed::pickup_level();
  level.devices[0].respawn = 0;
  level.devices.pop_back();
  level.spawns = {{5, 1}, {16, 1}};
  ObservedRoom room(level, options);
  Witness& winner = room.join(slow_link);
  Witness& loser = room.join(slow_link);
  winner.buttons = sim::button::right;
  loser.buttons = sim::button::left;
  room->run_for(3s);

  ASSERT_EQ(room.count(EventType::pickup, 0), 1);
  ASSERT_EQ(room.count(EventType::pickup, 1), 0);
  EXPECT_EQ(winner.count(EventType::pickup, 0), 1);
  EXPECT_EQ(winner.count(EventType::pickup, 0, true), 0);
  EXPECT_EQ(winner.count(EventType::pickup, 1), 0);
  EXPECT_EQ(loser.count(EventType::pickup, 1), 1);
  EXPECT_EQ(loser.count(EventType::pickup, 1, true), 1);
  EXPECT_EQ(loser.count(EventType::pickup, 0), 1);
  for (const Witness* each : {&winner, &loser}) {
    EXPECT_EQ(each->game.view()->carried(0, "coin"), 1);
    EXPECT_EQ(each->game.view()->carried(1, "coin"), 0);
    const auto is_there = [](const auto& seen) -> bool { return seen.second.devices[0]; };
    EXPECT_TRUE(std::ranges::is_partitioned(each->first_seen, is_there)) << "the coin came back";
  }
}

TEST_P(EachMover, ARacerSetsOffOnGoWithNoCorrection) {
  sim::Level level = testbed::bare_yard();
  level.zones.push_back({sim::Role::goal, {sim::Polygon::of({{37, 1}, {39, 9}})}});
  options.mode = sim::built_in_modes().at(1);
  options.settings.insert(
      options.settings.end(),
      {{"race.min_players", "1"}, {"race.lobby_time", "2"}, {"race.countdown_time", "2"}});
  ObservedRoom room(level, options);
  Witness& racer = room.join(slow_link);
  sim::RaceState race;
  ASSERT_TRUE(room->run_until([&] {
    for (const auto& [key, value] : racer.game.room().published) race.read(key, value);
    return race.phase == sim::RacePhase::countdown;
  }));
  room->run_for(1s);
  racer.buttons = sim::button::right;
  racer.corrections_m.clear();
  room->run_for(2500ms);

  const auto first_move = [&](auto position_at) {
    sim::Tick tick = race.start_tick - 20;
    while (position_at(tick).x < 4.001F) ++tick;
    return tick;
  };
  const sim::Tick real =
      first_move([&](sim::Tick tick) { return room.history.at(tick).bodies.front().position; });
  EXPECT_EQ(first_move([&](sim::Tick tick) { return racer.first_seen.at(tick).position; }), real);
  EXPECT_LT(real, race.start_tick + 30);
  EXPECT_LT(quantile(racer.corrections_m, 1), 0.002);
}

TEST_P(EachMover, AScheduledPushAndAScheduledGateArePredicted) {
  options.mode = testbed::scripted_mode({.on_message = [](sim::Room& room, auto player, auto) {
    room.schedule(player, {.tick = room.tick() + 30, .push = sim::Vec2{0, 15}});
    room.schedule(sim::first_device, {.tick = room.tick() + 40, .active = false});
  }});
  sim::Level level = testbed::key_level();
  level.devices.resize(1);
  ObservedRoom room(level, options);
  Witness& player = room.join(slow_link);
  player.buttons = sim::button::right;
  room->run_for(2s);
  player.corrections_m.clear();
  ASSERT_TRUE(player.game.connection().send_message("now"));
  EXPECT_TRUE(room->run_until([&] { return room.now().bodies.front().position.y > 3; }, 2s));
  EXPECT_TRUE(room->run_until([&] { return room.now().bodies.front().position.x > 20; }, 2s));
  EXPECT_LT(quantile(player.corrections_m, 1), 0.002);
}

TEST_P(EachMover, ABridgeIsDrawnInOnePieceUnderThePlayer) {
  // The far planks are beyond this, and come only because of their joints.
  options.settings.push_back({"view_distance", "6"});
  ObservedRoom room(testbed::bridge_level(), options);
  Witness& player = room.join(lossy_link);
  float widest_gap_m = 0;
  int frames_on_it = 0;
  const auto end_of = [&](int plank, float side) {
    const sim::Body* body = player.drawn(sim::max_players + plank);
    if (body == nullptr) throw std::runtime_error("a plank is missing");
    return body->position + sim::direction_of(body->angle) * (side * body->size.x / 2);
  };
  player.after_frame = [&] {
    const float x = player.drawn()->position.x;
    if (x < 7 || x > 18) return;
    ++frames_on_it;
    for (int plank = 0; plank < 5; ++plank) {
      widest_gap_m = std::max(widest_gap_m, length(end_of(plank, 1) - end_of(plank + 1, -1)));
    }
  };
  for (const sim::Buttons buttons : {sim::button::right, sim::button::jump, sim::button::right}) {
    player.buttons = buttons;
    room->run_for(800ms);
  }
  EXPECT_GT(frames_on_it, 80);
  // Its links stretch under a landing, but by far less than a plank is thick.
  EXPECT_LT(widest_gap_m, 0.08);
}

TEST_P(EachMover, OthersHearOfEachJumpAndDashOnce) {
  ObservedRoom room(testbed::bare_yard(), options);
  Witness& actor = room.join({});
  Witness& rival = room.join(wild_link);
  Witness& spectator = room.join(wild_link, {.spectate = true});
  for (int round = 0; round < 12; ++round) {
    const sim::Buttons way = round % 2 == 0 ? sim::button::right : sim::button::left;
    for (const sim::Buttons move : {sim::button::jump, sim::button::dash}) {
      actor.buttons = way | move;
      room->run_for(100ms);
      actor.buttons = 0;
      room->run_for(500ms);
    }
  }
  room->run_for(1s);
  for (const EventType move : {EventType::jump, EventType::dash}) {
    ASSERT_EQ(room.count(move, 0), 12);
    for (const Witness* each : {&actor, &rival, &spectator}) EXPECT_EQ(each->count(move, 0), 12);
  }
}

INSTANTIATE_TEST_SUITE_P(, EachMover, testing::Bool(),
                         [](const auto& each) { return each.param ? "rigid" : "swept"; });

}  // namespace
}  // namespace seamless::client
