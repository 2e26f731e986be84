#include <gmock/gmock.h>

#include "cluster.hpp"
#include "core/gate/lobby.hpp"
#include "tally_game.hpp"
#include "version1_client.hpp"

namespace seamless::testbed {
namespace {

using namespace std::chrono_literals;
using protocol::Reason;
using testing::HasSubstr;

class Handover : public testing::Test {
 protected:
  TestClient& join(client::ConnectionOptions options = {.join = {.room = "red"}}) {
    TestClient& client = cluster.bed.add_client(std::move(options), {.delay = 25ms});
    cluster.run_until([&] { return client.is_playing() || client.is_closed(); });
    cluster.run_for(500ms);
    return client;
  }

  std::string why_it_stays(const std::string& room = "red") {
    const auto stays = cluster.move(0, room);
    return stays.empty() ? "" : stays.begin()->second;
  }

  void restart(std::size_t number) {
    cluster.kill(number);
    cluster.start(number);
  }
  server::Directory& directory(std::size_t number) {
    return cluster.machine(number).server->directory();
  }

  protocol::Ticket ticket_for(const std::string& account) {
    return protocol::mint_ticket(
        keys[0], {.account = account,
                  .room = "red",
                  .server = to_string(Testbed::server_address),
                  .expires_unix_s = InProcessServer::moment(cluster.bed.now()).unix_s + 600});
  }

  protocol::KeyRing keys{{1, {7}}};
  Cluster cluster{{.mode = tally_mode(600)}, flat()};
};

TEST_F(Handover, APlayerKeepsItsBodyAndHardlyWaits) {
  TestClient& client = join();
  client.buttons = sim::button::right;
  cluster.run_for(1s);
  protocol::Duration longest_gap{};
  protocol::Time seen_at = cluster.bed.now();
  float x = client.body().position.x;
  client.on_snapshot = [&](const client::Snapshot&) {
    longest_gap =
        std::max(longest_gap, cluster.bed.now() - std::exchange(seen_at, cluster.bed.now()));
    EXPECT_GE(client.body().position.x, std::exchange(x, client.body().position.x) - 1e-3F);
    EXPECT_EQ(client.connection.state(), client::Connection::State::connected);
  };
  const std::string code = directory(0).rooms().at(0).code;

  EXPECT_EQ(why_it_stays(), "");
  cluster.run_for(1s);
  EXPECT_LT(longest_gap, 250ms);
  EXPECT_GT(x, 18);
  EXPECT_EQ(client.link.server, cluster.machine(1).address);
  EXPECT_EQ(client.received<protocol::Stage>().size(), 1U);
  EXPECT_EQ(directory(0).room_count(), 0U);
  EXPECT_EQ(directory(1).rooms().at(0).code, code);
}

TEST_F(Handover, ATicketOfTheLobbyFollowsItsRoom) {
  const auto seat = std::get<server::HeldSeat>(hold_seats(
      directory(0), {.is_private = true, .setup = {.size = 3}, .party = 3}, cluster.bed.now()));
  cluster.run_for(300ms);
  EXPECT_EQ(why_it_stays(seat.room.name), "");
  EXPECT_TRUE(join({.ticket = seat.pass.ticket()}).is_playing());
  const server::RoomSummary room = directory(1).rooms().at(0);
  EXPECT_EQ(room.players, 1U);
  EXPECT_EQ(room.held, 2U);
  EXPECT_EQ(room.setup, seat.room.setup);
}

TEST_F(Handover, AMatchKeepsItsLevelAndTheNextGetsTheTargets) {
  cluster.machine(0).options.mode = tally_mode(4);
  cluster.machine(1).options.mode = tally_mode(4);
  cluster.machine(1).levels = {sim::compile_level(flat_level("flat", 50))};
  restart(0);
  restart(1);
  TestClient& client = join();
  EXPECT_EQ(why_it_stays(), "");
  ASSERT_TRUE(cluster.run_until([&] { return client.received<protocol::Stage>().size() == 3; }));
  const auto stages = client.received<protocol::Stage>();
  EXPECT_EQ(stages[1].level_hash, cluster.machine(0).levels[0]->hash);
  EXPECT_EQ(stages[2].level_hash, cluster.machine(1).levels[0]->hash);
  cluster.run_for(200ms);
  EXPECT_EQ(cluster.results.size(), 1U);
}

TEST_F(Handover, ADownloadStartsAgainOnTheTarget) {
  sim::Level large = flat_level();
  sim::Random random(1);
  for (int piece = 0; piece < 4000; ++piece) {
    const sim::Vec2 corner{static_cast<float>(random.between(2, 190)),
                           static_cast<float>(random.between(10, 35))};
    large.terrain.push_back({sim::Polygon::of({corner, corner + sim::Vec2{0.5F, 0.5F}})});
  }
  cluster.machine(0).levels = {sim::compile_level(large)};
  restart(0);
  TestClient& client = join();
  client.link.faults.bytes_per_s = 30'000;
  client.connection.request_level();
  ASSERT_TRUE(cluster.run_until([&] { return client.connection.level_progress() > 0; }));
  EXPECT_EQ(why_it_stays(), "");
  ASSERT_TRUE(cluster.run_until([&] { return client.received<protocol::Stage>().size() == 2; }));
  client.connection.request_level();
  std::optional<protocol::Bytes> level;
  ASSERT_TRUE(
      cluster.run_until([&] { return (level = client.connection.take_level()).has_value(); }));
  EXPECT_EQ(level, cluster.machine(0).levels[0]->bytes);
}

TEST_F(Handover, ARoomThatCannotMoveStaysWithTheReason) {
  TestClient& client = join();
  cluster.run_for(2s);
  ServerOptions& target = cluster.machine(1).options;
  const auto with = [&](const auto& change) {
    const ServerOptions before = target;
    change();
    restart(1);
    target = before;
    return why_it_stays();
  };
  EXPECT_THAT(with([&] { target.limits.max_rooms = 0; }), HasSubstr("full"));
  EXPECT_THAT(with([&] { target.mode.version = 2; }), HasSubstr("another version of the mode"));
  EXPECT_THAT(with([&] { target.mode.name = "other"; }), HasSubstr("does not offer"));
  EXPECT_THAT(with([&] { target.settings = {{"tick_rate", "30"}}; }), HasSubstr("tick_rate"));
  EXPECT_THAT(with([&] { target.mode.make_rules = [] { return std::make_unique<sim::Rules>(); }; }),
              HasSubstr("differently"));
  restart(1);
  directory(1).create_room({"red"}, cluster.bed.now());
  EXPECT_THAT(why_it_stays(), HasSubstr("that name"));
  const Version1Client old(cluster.bed, {.room = "red", .resume_key = {1}});
  EXPECT_THAT(why_it_stays(), HasSubstr("version 1"));

  const sim::Tick tick = client.snapshot->frame.tick;
  cluster.run_for(1s);
  EXPECT_GT(client.snapshot->frame.tick, tick + 50);
  EXPECT_EQ(client.link.server, cluster.machine(0).address);
}

TEST_F(Handover, AMatchPastTheStatedLengthLosesItsJournalAndPlaysOn) {
  cluster.machine(0).options.limits.journal_length = 3s;
  restart(0);
  TestClient& client = join();
  EXPECT_EQ(cluster.machine(0).disk.files.size(), 1U);
  cluster.run_for(4s);
  EXPECT_THAT(why_it_stays(), HasSubstr("--journal-minutes"));
  EXPECT_TRUE(cluster.machine(0).disk.files.empty());
  EXPECT_TRUE(client.is_playing());
}

TEST_F(Handover, AMadeUpNameMakesWayForTheTargets) {
  directory(1).create_room({}, cluster.bed.now());
  TestClient& client = join({});
  EXPECT_EQ(why_it_stays("room-1"), "");
  cluster.run_for(1s);
  EXPECT_EQ(directory(1).room_count(), 2U);
  EXPECT_EQ(client.connection.state(), client::Connection::State::connected);
}

TEST_F(Handover, AfterACrashAClientResumesAndItsTicketStaysUsed) {
  cluster.machine(0).options.keys = keys;
  restart(0);
  const protocol::Ticket ticket = ticket_for("ada");
  TestClient& client = join({.ticket = ticket});
  client.buttons = sim::button::right;
  cluster.run_for(2s);
  client.buttons = 0;
  cluster.run_for(1s);
  const float x = client.body().position.x;
  const sim::Tick tick = client.snapshot->frame.tick;

  restart(0);
  ASSERT_TRUE(
      cluster.run_until([&] { return client.received<protocol::Welcome>().size() == 2; }, 2s));
  EXPECT_GE(client.received<protocol::Welcome>()[1].tick + 30, tick);
  cluster.run_for(500ms);
  EXPECT_EQ(client.body().position.x, x);
  EXPECT_EQ(join({.ticket = ticket}).connection.close_reason(), Reason::ticket_used);
}

TEST_F(Handover, WithNoJournalAClientIsToldWithinTwoSeconds) {
  TestClient& client = join();
  cluster.kill(0);
  cluster.machine(0).disk.files.clear();
  cluster.start(0);
  ASSERT_TRUE(cluster.run_until([&] { return client.is_closed(); }, 2s));
  EXPECT_EQ(client.connection.close_reason(), Reason::seat_gone);
}

TEST(HandoverMessages, ARosterComesBackWholeAndAWrongOneIsRefused) {
  server::Roster roster{.name = "red",
                        .code = "K7MX4T",
                        .setup = {.levels = {"a"}, .options = {{"k", "v"}}},
                        .size = 2};
  roster.members.push_back({{.id = 1, .name = "Zoë", .data = {{"team", "blue"}}},
                            "ada",
                            protocol::Pass::random(),
                            ~0ULL});
  const server::Roster read = server::handover::read_roster(server::handover::encode(roster));
  EXPECT_EQ(read.setup, roster.setup);
  EXPECT_EQ(read.members.at(0).player, roster.members[0].player);
  EXPECT_EQ(read.members.at(0).pass, roster.members[0].pass);
  EXPECT_EQ(read.members.at(0).stream, ~0ULL);

  roster.members.push_back(roster.members[0]);
  for (const std::string& wrong :
       {server::handover::encode(roster), std::string("[]"), std::string(R"({"version":2})"),
        std::string(R"({"version":1,"size":"x"})")}) {
    EXPECT_THROW(server::handover::read_roster(wrong), std::runtime_error) << wrong;
  }
}

}  // namespace
}  // namespace seamless::testbed
