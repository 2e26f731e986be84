#include "core/gate/lobby.hpp"

#include <gmock/gmock.h>

#include "core/gate/codes.hpp"
#include "testbed.hpp"

namespace seamless::testbed {
namespace {

using namespace std::chrono_literals;
using protocol::Reason;
using server::HeldSeat;
using server::PlayRequest;
using testing::HasSubstr;

/// Does as its players say, refuses the red team, and publishes what it learns.
class Doorkeeper final : public sim::Rules {
 public:
  void on_start(sim::Room& room) override { room.publish("sign", room.name() + ' ' + room.code()); }
  std::optional<std::string> on_join_request(sim::Room&, const sim::Player& player) override {
    const bool is_red = player.data.contains("team") && player.data.at("team") == "red";
    return is_red ? std::optional<std::string>("No reds today.") : std::nullopt;
  }
  void on_join(sim::Room& room, const sim::Player& player) override {
    room.spawn(player.id);
    room.publish("mood", room.text_option("mood"));
    if (player.data.contains("team")) room.publish("team", player.data.at("team"));
  }
  void on_away(sim::Room& room, const sim::Player& player) override {
    room.broadcast("away " + player.name);
  }
  void on_back(sim::Room& room, const sim::Player& player) override {
    room.broadcast("back " + player.name);
  }
  void on_message(sim::Room& room, sim::PlayerId, std::string_view message) override {
    if (message == "start") room.set_started(true);
    if (message == "lock") room.set_locked(true);
    if (message == "kick") {
      room.kick(1, "Too rough.");
      room.add_bot("stand-in");
    }
    if (message.starts_with("next ")) room.set_next_level(message.substr(5));
    if (message == "end") room.end({});
  }
};

class Lobby : public testing::Test {
 protected:
  static ServerOptions options_with(const protocol::KeyRing& keys, int& loads_left) {
    const sim::SharedLevel upload = sim::compile_level(flat_level("upload"));
    return {.mode = {.name = "door",
                     .make_rules = [] { return std::make_unique<Doorkeeper>(); },
                     .options = {{.name = "mood", .text = "calm"}}},
            .limits = {.room_size = 4},
            .keys = keys,
            .stored_level = [upload, &loads_left](const std::string& id) {
              if (id != "upload") return server::StoredLevel{};
              return loads_left-- > 0 ? server::StoredLevel{.is_loading = true}
                                      : server::StoredLevel{upload};
            }};
  }

  server::Outcome<HeldSeat> ask(const PlayRequest& request) {
    return hold_seats(bed.server().directory(), request, bed.now());
  }
  HeldSeat hold(const PlayRequest& request = {}) { return std::get<HeldSeat>(ask(request)); }
  Reason refusal(const PlayRequest& request) {
    return std::get<protocol::Leave>(ask(request)).reason;
  }
  TestClient& come(const HeldSeat& seat) { return bed.join({.ticket = seat.pass.ticket()}); }

  TestClient& come_with(protocol::Claims claims, const protocol::Join& join = {}) {
    claims.account = "account " + std::to_string(++accounts);
    claims.server = to_string(Testbed::server_address);
    claims.expires_unix_s = InProcessServer::moment(bed.now()).unix_s + 60;
    return bed.join({.join = join, .ticket = protocol::mint_ticket(keys[0], claims)});
  }

  void say(TestClient& client, const std::string& message) {
    ASSERT_TRUE(client.connection.send_message(message));
    bed.run_for(300ms);
  }
  static std::string room_of(const TestClient& client) {
    return client.received<protocol::Welcome>().at(0).room;
  }
  static std::string level_of(const TestClient& client) {
    return client.received<protocol::Stage>().back().level_name;
  }
  std::string published(const TestClient& client, const std::string& key) {
    return bed.server().room(room_of(client), bed.now())->published.at(key);
  }

  protocol::KeyRing keys{{1, {7}}};
  int loads_left = 0;
  int accounts = 0;
  Testbed bed{options_with(keys, loads_left),
              {sim::compile_level(flat_level("a")), sim::compile_level(flat_level("b")),
               sim::compile_level(flat_level("c"))}};
};

TEST_F(Lobby, QuickPlayFillsRoomsThatHaveNotStarted) {
  const HeldSeat first = hold();
  TestClient& client = come(first);
  EXPECT_EQ(room_of(client), first.room.name);
  EXPECT_EQ(hold().room.id, first.room.id);
  say(client, "start");
  EXPECT_NE(hold().room.id, first.room.id);
  EXPECT_EQ(hold({.room = first.room.name}).room.id, first.room.id)
      << "it can still be picked from the list";
}

TEST_F(Lobby, APartyGetsSeatsTogetherThatNobodyElseCanTake) {
  const HeldSeat lone = hold({.party = 2});
  const HeldSeat leader = hold({.party = 3});
  EXPECT_NE(leader.room.id, lone.room.id);
  EXPECT_EQ(room_of(come_with({.room = leader.room.name})), leader.room.name)
      << "the fourth seat is free";
  EXPECT_EQ(come_with({.room = leader.room.name}).connection.close_reason(), Reason::room_full);
  EXPECT_EQ(refusal({.room = leader.room.name}), Reason::room_full);
  for (const HeldSeat& seat :
       {leader, hold({.code = leader.room.code}), hold({.code = leader.room.code})}) {
    EXPECT_EQ(room_of(come(seat)), leader.room.name);
  }
  EXPECT_EQ(refusal({.code = leader.room.code}), Reason::room_full);
  EXPECT_EQ(refusal({.party = 5}), Reason::bad_setup);
}

TEST_F(Lobby, ASeatIsHeldForAShortTimeAndItsTicketAdmitsOnce) {
  const HeldSeat used = hold({.party = 2});
  const HeldSeat late = hold();
  EXPECT_TRUE(come(used).is_playing());
  EXPECT_EQ(come(used).connection.close_reason(), Reason::seat_gone);
  bed.run_for(31s);
  EXPECT_EQ(come(late).connection.close_reason(), Reason::seat_gone);
  EXPECT_EQ(bed.server().directory().rooms().at(0).held, 0U);
}

TEST_F(Lobby, ARoomThatNobodyComesToCloses) {
  hold({.is_private = true});
  bed.run_for(31s);
  EXPECT_EQ(bed.server().directory().room_count(), 0U);
  EXPECT_EQ(bed.server().holdings(), 0U);
}

TEST_F(Lobby, AnAccountThatAsksTwiceHoldsOneSeatAndCanReturnToAFullRoom) {
  const PlayRequest request{.player = {.account = "ada"}};
  hold(request);
  const HeldSeat seat = hold(request);
  EXPECT_EQ(seat.room.held, 1U);
  TestClient& first = come(seat);
  hold({.party = 3});
  TestClient& second = come(hold({.player = request.player, .code = seat.room.code}));
  bed.run_for(200ms);
  EXPECT_EQ(second.connection.player(), first.connection.player());
  EXPECT_EQ(first.connection.close_reason(), Reason::replaced);
}

TEST_F(Lobby, APrivateRoomIsFoundOnlyByItsCodeHoweverThatIsTyped) {
  const HeldSeat seat = hold({.is_private = true});
  ASSERT_TRUE(server::is_code(seat.room.code));
  EXPECT_NE(hold().room.id, seat.room.id);
  EXPECT_EQ(refusal({.room = seat.room.name}), Reason::unknown_room);
  std::string typed = ' ' + seat.room.code.substr(0, 3) + " - " + seat.room.code.substr(3) + '\n';
  for (char& letter : typed) letter = static_cast<char>(std::tolower(letter));
  EXPECT_EQ(hold({.code = typed}).room.id, seat.room.id);

  const std::size_t rooms = bed.server().directory().room_count();
  EXPECT_EQ(refusal({.code = "OOOOOO"}), Reason::unknown_code);
  EXPECT_EQ(refusal({.code = " "}), Reason::unknown_code);
  EXPECT_EQ(bed.server().directory().room_count(), rooms);
}

TEST_F(Lobby, ARoomKeepsItsOwnSetUpFromMatchToMatch) {
  const HeldSeat seat = hold({.is_private = true,
                              .setup = {.levels = {"c", "a"},
                                        .size = 2,
                                        .options = {{"mood", "wild"}},
                                        .settings = {{"physics.gravity", "11"}}}});
  TestClient& client = come(seat);
  EXPECT_EQ(seat.room.capacity, 2U);
  EXPECT_EQ(published(client, "sign"), seat.room.name + ' ' + seat.room.code);
  for (const char* level : {"c", "a", "c"}) {
    EXPECT_EQ(level_of(client), level);
    EXPECT_EQ(published(client, "mood"), "wild");
    EXPECT_EQ(client.received<protocol::Stage>().back().settings.physics.gravity, 11);
    say(client, "end");
  }
  EXPECT_EQ(published(come(hold()), "mood"), "calm");
}

TEST_F(Lobby, AWrongSetUpIsRefusedWithItsCause) {
  const auto detail = [this](const protocol::RoomSetup& setup) {
    return std::get<protocol::Leave>(ask({.is_private = true, .setup = setup})).detail;
  };
  EXPECT_THAT(detail({.levels = {"z"}}), HasSubstr("a, b, c"));
  EXPECT_THAT(detail({.levels = {"a", "a"}}), HasSubstr("twice"));
  EXPECT_THAT(detail({.options = {{"mod", "x"}}}), HasSubstr("door.mood"));
  EXPECT_THAT(detail({.settings = {{"tick_rate", "30"}}}), HasSubstr("all the rooms"));
  EXPECT_THAT(detail({.settings = {{"physics.gravity", "much"}}}), HasSubstr("physics.gravity"));
  EXPECT_EQ(bed.server().directory().room_count(), 0U);
}

TEST_F(Lobby, AStoredLevelIsWaitedForAndStaysInItsOwnRoom) {
  loads_left = 2;
  TestClient& visitor = come_with({.level = "upload"});
  TestClient& other = come_with({});
  EXPECT_NE(room_of(other), room_of(visitor));
  EXPECT_EQ(room_of(come_with({.level = "upload"})), room_of(visitor));
  for (const char* level : {"b", "c", "a"}) {
    say(visitor, "end");
    say(other, "end");
    EXPECT_EQ(level_of(visitor), "upload");
    EXPECT_EQ(level_of(other), level);
  }
  EXPECT_FALSE(hold({.level = "upload"}).room.setup.is_public);
  EXPECT_EQ(refusal({.level = "missing"}), Reason::unknown_level);
}

TEST_F(Lobby, ATicketCanBeLimitedToPublicRoomsOrToJoining) {
  come_with({.room = "secret"});
  EXPECT_EQ(come_with({.public_only = true}, {.room = "secret"}).connection.close_reason(),
            Reason::not_allowed);
  EXPECT_EQ(come_with({.public_only = true}, {.room = "new"}).connection.close_reason(),
            Reason::not_allowed);
  EXPECT_EQ(come_with({.join_only = true}, {.room = "secert"}).connection.close_reason(),
            Reason::unknown_room);
  EXPECT_EQ(come_with({.join_only = true}).connection.close_reason(), Reason::unknown_room);
  EXPECT_EQ(bed.server().directory().room_count(), 1U);
  EXPECT_TRUE(come_with({.join_only = true}, {.room = "secret"}).is_playing());
  EXPECT_TRUE(come_with({.public_only = true}).is_playing());
  EXPECT_TRUE(come_with({}, {.room = "secret"}).is_playing())
      << "a ticket of version 1 means what it did";
}

TEST_F(Lobby, ATicketCarriesASetUpAndDataToTheRules) {
  TestClient& client = come_with({.room = "final",
                                  .data = {{"team", "blue"}},
                                  .setup = {.levels = {"b"}, .options = {{"mood", "tense"}}}});
  EXPECT_EQ(published(client, "team"), "blue");
  EXPECT_EQ(published(client, "mood"), "tense");
  EXPECT_EQ(level_of(client), "b");
  EXPECT_TRUE(client.received<sim::PlayerJoined>().at(0).player.data.empty());
}

TEST_F(Lobby, TheRulesRefuseAJoinAndNobodyElseNotices) {
  TestClient& host = come_with({.room = "club"});
  TestClient& red = come_with({.room = "club", .data = {{"team", "red"}}});
  bed.run_for(300ms);
  EXPECT_EQ(red.connection.close_reason(), Reason::refused);
  EXPECT_THAT(red.connection.close_text(), HasSubstr("No reds today."));
  EXPECT_TRUE(red.messages.empty());
  EXPECT_EQ(host.received<sim::PlayerJoined>().size(), 1U);
  EXPECT_EQ(bed.server().directory().rooms().at(0).players, 1U);
}

TEST_F(Lobby, TheRulesKickLockAndChooseTheNextLevel) {
  TestClient& host = come_with({.room = "club", .setup = {.size = 2}});
  TestClient& rough = come_with({.room = "club"});
  say(host, "kick");
  EXPECT_EQ(rough.connection.close_reason(), Reason::kicked);
  EXPECT_THAT(rough.connection.close_text(), HasSubstr("Too rough."));
  EXPECT_EQ(host.received<sim::PlayerLeft>().size(), 1U) << "the bot that took its seat stays";

  say(host, "lock");
  EXPECT_EQ(come_with({.room = "club"}).connection.close_reason(), Reason::room_locked);
  EXPECT_EQ(refusal({.code = bed.server().directory().rooms().at(0).code}), Reason::room_locked);
  EXPECT_TRUE(come_with({.room = "club", .spectator_only = true}).is_playing());

  say(host, "next c");
  say(host, "end");
  EXPECT_EQ(level_of(host), "c");
  EXPECT_TRUE(come_with({.room = "club"}).is_playing());
}

TEST_F(Lobby, TheRulesTellAPlayerWhoIsAwayFromOneWhoHasLeft) {
  TestClient& host = come_with({.room = "club"});
  TestClient& tunnel = come_with({.name = "Kim", .room = "club"});
  tunnel.link.faults.blackout = true;
  bed.run_for(5s);
  tunnel.link.faults.blackout = false;
  bed.run_for(1s);
  EXPECT_THAT(host.received<sim::GameMessage>(),
              testing::ElementsAre(sim::GameMessage{"away Kim"}, sim::GameMessage{"back Kim"}));
  EXPECT_TRUE(host.received<sim::PlayerLeft>().empty());
}

TEST_F(Lobby, RatingsGroupNearOnesAndWidenWithTheWait) {
  const HeldSeat low = hold({.rating = 1000});
  const HeldSeat high = hold({.rating = 1400});
  EXPECT_NE(low.room.id, high.room.id);
  EXPECT_EQ(hold({.rating = 1390}).room.id, high.room.id);
  EXPECT_EQ(hold({.rating = 1000}).room.id, low.room.id);
  EXPECT_NE(hold().room.id, low.room.id);
  bed.run_for(20s);
  EXPECT_EQ(hold({.rating = 600}).room.id, low.room.id);
  EXPECT_NE(hold({.rating = 100}).room.id, low.room.id);
}

}  // namespace
}  // namespace seamless::testbed
