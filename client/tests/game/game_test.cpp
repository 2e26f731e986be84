#include <list>

#include <gtest/gtest.h>

#include <seamless/importer/import.hpp>

#include "game/playground.hpp"
#include "game/test_player.hpp"
#include "scripted_mode.hpp"

namespace seamless::client {
namespace {

using namespace std::chrono_literals;
using testbed::Faults;
using testbed::Testbed;
namespace button = sim::button;

/// 100 ms there and back, give or take 10 ms each way.
const Faults poor_link{.delay = 40ms, .jitter = 20ms, .loss = 0.05};

sim::Playlist only(sim::Level level) { return {sim::compile_level(std::move(level))}; }

TEST(Game, ShowsAButtonInItsOwnFrameAtAnyLatencyAndFrameRate) {
  for (const auto delay : {0ms, 100ms, 400ms}) {
    for (const int frame_rate : {30, 60, 144, 500}) {
      Testbed bed({}, only(yard()));
      TestPlayer player(bed, {.delay = delay});
      player.link.frame_length = protocol::from_seconds(1.0 / frame_rate);
      bed.run_for(8s);
      for (const sim::Buttons press : {button::right, button::left, button::jump}) {
        const sim::Vec2 before = player.drawn()->position;
        player.buttons = press;
        player.next_frame();
        EXPECT_NE(player.drawn()->position, before) << delay.count() << " ms, " << frame_rate;
        player.buttons = 0;
        bed.run_for(1003ms);
      }
    }
  }
}

TEST(Game, MovesThePlayerEvenlyBetweenTicks) {
  Testbed bed({}, only(testbed::flat_level()));
  TestPlayer player(bed, poor_link);
  player.link.frame_length = 7ms;
  player.buttons = button::right;
  bed.run_for(4s);
  for (int frame = 0; frame < 500; ++frame) {
    const float before = player.drawn()->position.x;
    player.next_frame();
    ASSERT_NEAR(player.drawn()->position.x - before, 0.07, 0.005) << frame;
  }
}

TEST(Game, SendsATapThatFellBetweenTwoTicks) {
  Testbed bed({}, only(yard()));
  TestPlayer player(bed, {});
  player.link.frame_length = 2ms;
  bed.run_for(2s);
  bed.run_until([&, tick = player.game.tick()] { return player.game.tick() > tick; });
  player.buttons = button::jump;
  player.next_frame();
  player.buttons = 0;
  EXPECT_TRUE(bed.run_until([&] { return player.game.confirmed()->velocity.y > 0; }, 1s));
}

/// Returns the 99th percentile of the corrections, and expects the inputs to be on time.
double wander_on_a_poor_link(const sim::SharedLevel& level, std::size_t room_size) {
  Testbed bed({.limits = {.room_size = room_size}}, {level});
  std::list<TestPlayer> players;
  for (int i = 0; i < 8; ++i) players.emplace_back(bed, poor_link).wanders = true;
  bed.run_for(25s);

  std::vector<float> corrections_m;
  double on_time = 0;
  for (const TestPlayer& player : players) {
    corrections_m.insert(corrections_m.end(), player.corrections_m.begin(),
                         player.corrections_m.end());
    const ConnectionStats stats = player.game.connection().stats();
    on_time += (1 - static_cast<double>(stats.inputs_missed) / stats.input_changes) / 8;
  }
  EXPECT_GT(corrections_m.size(), 4000);
  EXPECT_GE(on_time, 0.995);
  return quantile(corrections_m, 0.99);
}

TEST(Game, HardlyCorrectsAmongTerrainAndPlatforms) {
  EXPECT_LE(wander_on_a_poor_link(sim::compile_level(obstacle_course()), 1), 0.02);
}

TEST(Game, CorrectsLittleAmongTheReferenceRoomsSharedCrates) {
  const auto reference =
      importer::import_level(SEAMLESS_SOURCE_DIR "/levels/reference.tmj").compiled;
  EXPECT_LE(wander_on_a_poor_link(reference, 8), 0.25);
}

TEST(Game, ForeseesADashThatWillHitThePlayer) {
  sim::Level level = yard();
  level.spawns = {{10, 1}, {13.5F, 1}};
  Testbed bed({.settings = {{"player.collide", "true"}}}, only(level));
  TestPlayer victim(bed, {.delay = 20ms});
  bed.run_for(1s);
  TestPlayer dasher(bed, {});
  bed.run_for(8s);
  victim.corrections_m.clear();
  dasher.buttons = button::left | button::dash;
  bed.run_for(250ms);
  EXPECT_LT(victim.game.predicted()->position.x, 9.5);
  EXPECT_LT(std::ranges::max(victim.corrections_m), 0.05);
}

TEST(Game, HearsOfAnotherPlayersButtonsBeforeTheirTick) {
  Testbed bed({.settings = {{"player.collide", "true"}}}, only(yard()));
  // Loss makes it send early.
  testbed::TestClient& sender = bed.join({}, {.loss = 0.1});
  testbed::TestClient& onlooker = bed.join();
  bed.run_for(8s);
  int forewarnings = 0;
  onlooker.on_snapshot = [&](const Snapshot& snapshot) {
    const protocol::Controls& controls = snapshot.frame.find(0)->controls;
    forewarnings += controls.motor[0] == 0 && controls.coming[1] == button::jump ? 1 : 0;
  };
  for (int press = 0; press < 40; ++press) {
    sender.buttons ^= button::jump;
    bed.run_for(205ms);
  }
  EXPECT_GE(forewarnings, 15);
}

TEST(Game, MovesAnotherPlayerSmoothlyForASpectator) {
  Testbed bed({}, only(testbed::flat_level()));
  TestPlayer runner(bed, {}, {.connection = {.join = {.room = "den"}}});
  bed.run_for(1s);
  TestPlayer watcher(bed, poor_link, {.connection = {.join = {.room = "den", .spectate = true}}});
  runner.buttons = button::right;
  bed.run_until([&] { return watcher.game.ready(); });
  watcher.game.connection().watch(0);
  watcher.link.frame_length = 10ms;
  bed.run_for(3s);
  EXPECT_EQ(watcher.game.predicted(), nullptr);
  for (int frame = 0; frame < 1000; ++frame) {
    const float before = watcher.drawn(0)->position.x;
    watcher.next_frame();
    ASSERT_NEAR(watcher.drawn(0)->position.x - before, 0.1, 0.015) << frame;
  }
}

TEST(Game, PlaysOnAfterALongSilenceFromANewAddress) {
  Testbed bed({}, only(testbed::flat_level()));
  TestPlayer player(bed, poor_link);
  bed.run_for(3s);
  player.link.faults.blackout = true;
  player.buttons = button::right;
  bed.run_for(25s);
  EXPECT_EQ(player.game.connection().state(), Connection::State::interrupted);
  EXPECT_LT(player.drawn()->position.x, 25);

  player.buttons = 0;
  player.link.faults.blackout = false;
  player.link.move_to(bed.fresh_address());
  bed.run_for(3s);
  EXPECT_NEAR(player.drawn()->position.x, player.game.confirmed()->position.x, 0.01);
  player.buttons = button::right;
  bed.run_for(2s);
  EXPECT_GT(player.game.confirmed()->position.x, 15);
}

TEST(Game, KeepsUpThroughFramesOfHalfASecond) {
  Testbed bed({}, only(testbed::flat_level()));
  TestPlayer player(bed, {});
  bed.run_for(1s);
  player.link.frame_length = 500ms;
  bed.run_for(10s);
  const ConnectionStats stats = player.game.connection().stats();
  EXPECT_NEAR(stats.inputs, 11 * 60, 60);
  EXPECT_LE(stats.inputs_missed, stats.inputs);
  EXPECT_NE(player.drawn(), nullptr);
}

TEST(Game, FollowsTheRulesThroughTuningAndLevels) {
  const auto on_message = [](sim::Room& room, sim::PlayerId sender, std::string_view message) {
    if (message == "slow") return room.set_player_settings(sender, {.run_speed = 2});
    room.start_next_level();
    room.spawn(sender);
  };
  // Its ticks pass 2^32 on the way.
  Testbed bed(
      {.mode = testbed::scripted_mode({.on_message = on_message}), .first_tick = 0xFFFFFF00},
      {sim::compile_level(testbed::flat_level()), sim::compile_level(yard())});
  TestPlayer player(bed, {.delay = 50ms}, {.connection = {.join = {.level = "flat"}}});
  player.buttons = button::right;
  bed.run_for(2s);
  for (const auto& [order, level, speed] :
       {std::tuple{"slow", "flat", 2}, {"next", "yard", 10}, {"next", "flat", 10}}) {
    ASSERT_TRUE(player.game.connection().send_message(order));
    bed.run_for(1s);
    player.corrections_m.clear();
    bed.run_for(1s);
    EXPECT_EQ(player.game.level()->level.name, level);
    EXPECT_EQ(player.game.settings().player.run_speed, speed);
    EXPECT_EQ(player.drawn()->velocity.x, speed);
    EXPECT_EQ(quantile(player.corrections_m, 1), 0);
  }
}

TEST(Game, DownloadsALevelOnce) {
  sim::Level level = yard();
  sim::Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const sim::Vec2 place{static_cast<float>(random.between(0, 40)), 15};
    level.decorations.push_back(sim::Polygon::of(sim::Box::around(place, {1, 1})));
  }
  const sim::Playlist levels = only(level);
  Testbed bed({}, levels);
  const auto cache = std::make_shared<LevelCache>();
  TestPlayer first(bed, poor_link, {.levels = cache});
  ASSERT_TRUE(bed.run_until([&] { return first.drawn() != nullptr; }));
  TestPlayer second(bed, poor_link, {.levels = cache});
  ASSERT_TRUE(bed.run_until([&] { return second.drawn() != nullptr; }));
  EXPECT_EQ(first.game.level()->level, level);
  EXPECT_EQ(second.game.level(), first.game.level());
  EXPECT_LT(second.link.bytes_received, levels[0]->bytes.size() / 2);
}

TEST(Game, LeavesAServerWhoseLevelItCannotRead) {
  auto broken = std::make_shared<sim::CompiledLevel>(*sim::compile_level(yard()));
  broken->bytes.assign(100, 0xFF);
  broken->compressed.clear();
  Testbed bed({}, {broken});
  TestPlayer player(bed, {});
  bed.run_for(2s);
  EXPECT_EQ(player.game.connection().state(), Connection::State::closed);
  EXPECT_EQ(player.game.close_reason(), protocol::Reason::protocol_error);
  EXPECT_TRUE(player.picture->bodies.empty());
}

}  // namespace
}  // namespace seamless::client
