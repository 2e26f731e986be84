// The life of rooms: their ticks, their snapshots and their ends.

#include <gtest/gtest.h>

#include <seamless/importer/import.hpp>

#include "scripted_mode.hpp"
#include "testbed.hpp"

namespace seamless::testbed {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

sim::Playlist reference() {
  return {importer::import_level(SEAMLESS_SOURCE_DIR "/levels/reference.tmj").compiled};
}

double snapshots_per_s(Testbed& bed, const TestClient& client, Duration duration) {
  const std::uint64_t before = client.connection.stats().snapshots;
  bed.run_for(duration);
  return static_cast<double>(client.connection.stats().snapshots - before) / to_seconds(duration);
}

/// Runs for two seconds or so each way, and jumps once a second.
void wander(TestClient& client) {
  client.on_snapshot = [&client](const client::Snapshot& snapshot) {
    const sim::Tick tick = snapshot.frame.tick + sim::Tick{37} * client.connection.player();
    client.buttons = (tick / 150 % 2 == 0 ? sim::button::right : sim::button::left) |
                     (tick % 60 < 18 ? sim::button::jump : 0);
  };
}

double mean_bytes_per_s(std::size_t players, const Faults& faults) {
  Testbed bed({.settings = {{"view_distance", "0"}}, .limits = {.room_size = 32}}, reference());
  std::vector<TestClient*> clients(players);
  for (TestClient*& client : clients) wander(*(client = &bed.add_client({}, faults)));
  bed.run_for(2s);
  std::size_t bytes = 0;
  bed.on_server_send = [&](const Address&, ByteView datagram) { bytes += datagram.size(); };
  EXPECT_NEAR(snapshots_per_s(bed, *clients.front(), 10s), 30, 0.2);
  EXPECT_EQ(clients.front()->snapshot->frame.entities.size(), players + 8);
  return static_cast<double>(bytes) / 10 / static_cast<double>(players);
}

TEST(Snapshots, StayWithinTheirBandwidth) {
  for (const Faults& faults : {Faults{}, Faults{.delay = 50ms}}) {
    EXPECT_LE(mean_bytes_per_s(8, faults), 3600);
    EXPECT_LE(mean_bytes_per_s(32, faults), 9000);
  }
}

TEST(Snapshots, HoldOnlyWhatIsWithinTheViewDistance) {
  sim::Level level = flat_level();
  level.crates = {{{30, 6}}, {{60, 6}}};
  for (const sim::Crate& crate : level.crates) {
    level.terrain.push_back({sim::Polygon::of(sim::Box::around({crate.position.x, 5}, {2, 1}))});
  }
  Testbed bed({}, {sim::compile_level(level)});
  TestClient& runner = bed.join();
  const TestClient& idler = bed.join();
  TestClient& fan = bed.join({{.spectate = true}});
  const auto ids = [](const TestClient& client) {
    std::vector<int> seen;
    for (const Entity& entity : client.snapshot->frame.entities) seen.push_back(entity.id);
    return seen;
  };
  EXPECT_EQ(ids(runner), (std::vector{0, 1, 64}));

  runner.buttons = sim::button::right;
  ASSERT_TRUE(bed.run_until([&] { return runner.body().position.x > 80; }));
  EXPECT_EQ(ids(runner), (std::vector{0, 65}));
  EXPECT_EQ(ids(idler), (std::vector{1, 64}));
  EXPECT_EQ(ids(fan), ids(runner));
  fan.connection.watch(1);
  bed.run_for(200ms);
  EXPECT_EQ(ids(fan), ids(idler));
  EXPECT_EQ(bed.server().directory().rooms().at(0).players, 2U) << "a spectator takes no seat";
}

TEST(Snapshots, ShareOutADatagramSoThatNothingStarves) {
  constexpr sim::BodyId crates = 500;
  sim::Level level = flat_level("busy", 1100);
  for (int i = 0; i < crates; ++i) level.crates.push_back({{static_cast<float>(20 + 2 * i), 5}});
  const auto shake = [](sim::Room& room) {
    for (sim::BodyId i = 0; i < crates; ++i) {
      const auto height = static_cast<float>(room.random().between(3, 30));
      room.teleport(sim::max_players + i, {static_cast<float>(20 + 2 * i), height});
    }
  };
  Testbed bed({.mode = scripted_mode({shake}), .settings = {{"view_distance", "0"}}},
              {sim::compile_level(level)});
  bed.on_server_send = [](const Address&, ByteView datagram) { ASSERT_LE(datagram.size(), 1200U); };
  TestClient& client = bed.join({}, {.delay = 50ms, .loss = 0.05});
  EXPECT_FALSE(client.snapshot->complete);
  bed.run_for(4s);

  std::map<sim::BodyId, int> updates;
  client.on_snapshot = [&](const client::Snapshot& snapshot) {
    EXPECT_FALSE(snapshot.frame.find(0)->stale);
    for (const Entity& entity : snapshot.frame.entities) updates[entity.id] += entity.stale ? 0 : 1;
  };
  bed.run_for(4s);
  EXPECT_TRUE(client.snapshot->complete);
  ASSERT_EQ(updates.size(), crates + 1U);
  for (const auto& [id, count] : updates) EXPECT_GT(count, 0) << "body " << id;
  EXPECT_GT(updates[sim::max_players], 4 * updates.rbegin()->second) << "the near ones more often";
  EXPECT_EQ(client.connection.stats().decode_errors, 0U);
}

TEST(Snapshots, BackOffOnACongestedLinkAndRecover) {
  Testbed bed({}, flat());
  TestClient& client = bed.join({}, {.delay = 30ms});
  wander(client);
  bed.run_for(2s);
  client.link.faults.bytes_per_s = 1200;
  bed.run_for(6s);
  std::size_t offered = 0;
  bed.on_server_send = [&](const Address&, ByteView datagram) { offered += datagram.size(); };
  EXPECT_GT(snapshots_per_s(bed, client, 10s), 5);
  EXPECT_LT(offered, 12'000U);
  EXPECT_LT(client.connection.stats().round_trip, 500ms) << "the link's queue holds a second";

  client.link.faults.bytes_per_s = 0;
  bed.run_for(10s);
  EXPECT_NEAR(snapshots_per_s(bed, client, 2s), 30, 1);
}

TEST(Snapshots, DoNotBackOffForRandomLoss) {
  Testbed bed({}, flat());
  const TestClient& client = bed.join({}, {.delay = 85ms, .jitter = 30ms, .loss = 0.2});
  EXPECT_GT(snapshots_per_s(bed, client, 60s), 23);
}

TEST(Ticks, KeepTheirRateAndSpreadRoomsOverThePeriod) {
  Testbed bed({}, flat(), 1);
  for (int i = 0; i < 16; ++i) bed.join({{.room = std::to_string(i)}});
  bed.run_for(1s);
  std::map<Time, int> sent_at;
  bed.on_server_send = [&](const Address&, ByteView) { ++sent_at[bed.now()]; };
  const std::uint64_t before = bed.server().counters().room_ticks;
  bed.run_for(10s);
  EXPECT_EQ(bed.server().counters().room_ticks - before, 16U * 600);
  EXPECT_EQ(sent_at.size(), 16U * 300) << "no two rooms send at once";
}

TEST(Ticks, CatchUpAfterAShortPauseAndAreSkippedAfterALongOne) {
  Testbed bed({}, flat());
  const TestClient& client = bed.join();
  const auto ticks_over = [&](Duration pause) {
    const std::uint64_t before = bed.server().counters().room_ticks;
    bed.stall(pause);
    bed.run_for(2s - pause);
    return bed.server().counters().room_ticks - before;
  };
  EXPECT_EQ(ticks_over(200ms), 120U);
  EXPECT_EQ(bed.server().counters().skipped_ticks, 0U);
  EXPECT_EQ(ticks_over(1s), 60U);
  EXPECT_EQ(bed.server().counters().skipped_ticks, 60U);
  EXPECT_NEAR(snapshots_per_s(bed, client, 2s), 30, 1);
}

TEST(Ticks, OfALateShardAllRunButSendOnlyEveryOtherSnapshot) {
  Testbed bed({}, flat());
  TestClient& client = bed.join();
  bed.run_for(1s);
  EXPECT_EQ(bed.server().counters().shed_snapshots, 0U);
  const std::uint64_t ticks_before = bed.server().counters().room_ticks;
  sim::Tick longest_gap = 0;
  client.on_snapshot = [&, last = client.snapshot->frame.tick](const auto& snapshot) mutable {
    longest_gap = std::max(longest_gap, snapshot.frame.tick - last);
    last = snapshot.frame.tick;
  };

  bed.server().pretended_lateness = 6ms;
  EXPECT_NEAR(snapshots_per_s(bed, client, 4s), 15, 0.5);
  EXPECT_NEAR(bed.server().counters().shed_snapshots, 60, 1);
  bed.server().pretended_lateness = 1ms;
  EXPECT_NEAR(snapshots_per_s(bed, client, 4s), 30, 0.5);
  EXPECT_NEAR(bed.server().counters().room_ticks - ticks_before, 480, 1);
  EXPECT_EQ(longest_gap, 4U);
  EXPECT_EQ(client.connection.stats().inputs_missed, 0U);
  EXPECT_EQ(client.connection.stats().packets_lost, 0U);
}

TEST(Rooms, CloseWhenEmptyOrWhenNobodyComes) {
  std::vector<std::string> log;
  Testbed bed({.observers = {[&](const std::string& room) { log.push_back('+' + room); },
                             [&](const std::string& room) { log.push_back('-' + room); }}},
              flat());
  bed.server().directory().create_room({"ahead"}, bed.now());
  TestClient& player = bed.join({{.room = "played"}});
  const TestClient& fan = bed.join({{.room = "played", .spectate = true}});
  player.connection.leave();
  bed.run_for(59s);
  EXPECT_EQ(fan.connection.close_reason(), Reason::room_closed);
  EXPECT_EQ(log, (std::vector<std::string>{"+ahead", "+played", "-played"}));
  bed.run_for(2s);
  EXPECT_EQ(log.back(), "-ahead");
  EXPECT_EQ(bed.server().holdings(), 0U);
}

TEST(Rooms, AKickedPlayerLearnsWhyEvenIfTheFirstWordIsLost) {
  Testbed bed({}, flat());
  const TestClient& other = bed.join();
  TestClient& kicked = bed.join();
  kicked.link.faults.blackout = true;
  EXPECT_TRUE(bed.server().directory().kick("room-1", 1));
  bed.run_for(500ms);
  kicked.link.faults.blackout = false;
  bed.run_for(100ms);
  EXPECT_EQ(kicked.connection.close_reason(), Reason::kicked);
  EXPECT_EQ(other.received<sim::PlayerLeft>().at(0).id, 1);
  EXPECT_FALSE(bed.server().directory().kick("room-1", 1));
}

TEST(Rooms, ARuleThatThrowsEndsItsRoomAlone) {
  const auto fail = [](sim::Room&, sim::PlayerId, std::string_view) {
    throw std::runtime_error("division by zero");
  };
  Testbed bed({.mode = scripted_mode({.on_message = fail})}, flat(), 1);
  const TestClient& bystander = bed.join({{.room = "calm"}});
  TestClient& victim = bed.join({{.room = "doomed"}});
  ASSERT_TRUE(victim.connection.send_message("boom"));
  EXPECT_NEAR(snapshots_per_s(bed, bystander, 1s), 30, 1);
  EXPECT_EQ(victim.connection.close_reason(), Reason::rules_failed);
  EXPECT_EQ(victim.connection.close_text(), describe(Reason::rules_failed));
  const server::RoomFailure failure = bed.server().directory().failures().at(0);
  EXPECT_EQ(failure.room, "doomed");
  EXPECT_EQ(failure.detail, "division by zero");
  EXPECT_EQ(bed.server().directory().room_count(), 1U);
}

TEST(Rooms, PlayMatchAfterMatchUntilTheServerDrains) {
  const auto finish = [](sim::Room& room, sim::PlayerId, std::string_view) { room.end({"over"}); };
  std::vector<std::string> levels;
  Testbed bed(
      {.mode = scripted_mode({.on_message = finish}),
       .observers = {.match_ended = [&](const auto& match) { levels.push_back(match.level); }}},
      {sim::compile_level(flat_level("a")), sim::compile_level(flat_level("b"))});
  TestClient& client = bed.join({}, {.delay = 30ms, .loss = 0.2});
  ASSERT_TRUE(client.connection.send_message("end"));
  bed.run_for(3s);
  const Stage next = client.received<Stage>().at(1);
  EXPECT_TRUE(next.new_match);
  EXPECT_EQ(next.level_name, "b");
  EXPECT_EQ(client.snapshot->stage, next.number);

  bed.server().directory().drain(bed.now() + 90s);
  EXPECT_EQ(bed.join().connection.close_reason(), Reason::draining);
  bed.run_for(3s);
  EXPECT_EQ(client.received<Draining>().at(0).timeout_s, 90U);
  ASSERT_TRUE(client.connection.send_message("end"));
  bed.run_for(5s);
  EXPECT_EQ(client.received<sim::Result>().size(), 2U);
  EXPECT_EQ(client.connection.close_reason(), Reason::shutdown);
  EXPECT_EQ(levels, (std::vector<std::string>{"a", "b"}));
  EXPECT_EQ(bed.server().directory().room_count(), 0U);
}

TEST(Rooms, KeepTheirLevelAcrossAReload) {
  Testbed bed({}, flat());
  const Stage before = bed.join({{.room = "old"}}).received<Stage>().at(0);
  bed.server().directory().renew_game(game_of({}, {sim::compile_level(flat_level("flat", 50))}),
                                      server::Renewal::new_rooms);
  EXPECT_EQ(bed.join({{.room = "old"}}).received<Stage>().at(0).level_hash, before.level_hash);
  EXPECT_NE(bed.join({{.room = "new"}}).received<Stage>().at(0).level_hash, before.level_hash);
}

}  // namespace
}  // namespace seamless::testbed
