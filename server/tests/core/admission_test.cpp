// Who gets in, and what strangers can make the server do.

#include <gtest/gtest.h>

#include "testbed.hpp"

namespace seamless::testbed {
namespace {

using namespace protocol;
using namespace std::chrono_literals;
using server::Drop;

sim::Playlist two_levels() {
  return {sim::compile_level(flat_level("a")), sim::compile_level(flat_level("b"))};
}

Welcome welcome_of(const TestClient& client) { return client.received<Welcome>().at(0); }

std::uint64_t drops(Testbed& bed, Drop drop) {
  return bed.server().counters().drops[static_cast<std::size_t>(drop)];
}

void expect_refused(const TestClient& client, Reason reason) {
  EXPECT_TRUE(client.is_closed());
  EXPECT_EQ(name(client.connection.close_reason()), name(reason));
}

/// Sends one handshake packet, and returns the answer.
std::optional<HandshakePacket> ask(Testbed& bed, Link& link, const Hello& hello) {
  link.send(encode_handshake(hello).bytes());
  bed.run_for(3ms);
  const auto answer = link.receive();
  return answer ? decode_handshake(*answer) : std::nullopt;
}

Hello new_hello(const Cookie& cookie = {}) {
  Hello hello{.cookie = cookie};
  NoiseHandshake noise(NoiseHandshake::Side::initiator, hello.prologue(), open_key);
  std::ranges::copy(noise.write({}).value(), hello.noise.begin());
  return hello;
}

Cookie cookie_for(Testbed& bed, Link& link) {
  return std::get<Retry>(ask(bed, link, new_hello()).value()).cookie;
}

TEST(Joining, QuickJoinsFillOneRoomPerLevelBeforeTheNext) {
  Testbed bed({.limits = {.room_size = 2}}, two_levels());
  const Welcome named = welcome_of(bed.join({{.room = "mine", .level = "b"}}));
  const Welcome first = welcome_of(bed.join({{.level = "b"}}));
  const TestClient& on_a = bed.join({{.level = "a"}});
  const Welcome second = welcome_of(bed.join({{.level = "b"}}));
  const Welcome third = welcome_of(bed.join({{.level = "b"}}));

  EXPECT_EQ(named.room, "mine");
  EXPECT_NE(first.room, "mine") << "a named room is for those who know its name";
  EXPECT_EQ(on_a.received<Stage>().at(0).level_name, "a");
  EXPECT_EQ(second.room, first.room);
  EXPECT_EQ(second.player, 1);
  EXPECT_NE(third.room, first.room);
  EXPECT_EQ(bed.server().directory().room_count(), 4U);
}

TEST(Joining, ARoomHoldsSixtyFourFromBehindOneNat) {
  Testbed bed({.limits = {.room_size = 64}}, two_levels());
  Address nat = bed.fresh_address();
  std::vector<TestClient*> clients;
  for (int i = 0; i < 64; ++i, ++nat.port) {
    clients.push_back(&bed.add_client_on(bed.add_link_at(nat), {{.room = "lan"}}));
  }
  EXPECT_TRUE(
      bed.run_until([&] { return std::ranges::all_of(clients, &TestClient::is_playing); }, 300ms));
  bed.run_for(200ms);
  EXPECT_EQ(clients.front()->received<sim::PlayerJoined>().size(), 64U);
  expect_refused(bed.join({{.room = "lan"}}), Reason::room_full);
}

TEST(Joining, ASnapshotMayOvertakeTheAccept) {
  Testbed bed({}, two_levels());
  for (int i = 0; i < 20; ++i) EXPECT_TRUE(bed.join({}, {.jitter = 150ms}).is_playing()) << i;
}

TEST(Joining, EachRefusalSaysWhich) {
  Testbed bed({.limits = {.room_size = 1, .max_rooms = 1}}, two_levels());
  const TestClient& lost = bed.join({{.level = "c"}});
  expect_refused(lost, Reason::unknown_level);
  EXPECT_EQ(lost.connection.close_text(), "The server has no such level. It has: a, b");
  expect_refused(bed.join({{.room = "x", .spectate = true}}), Reason::unknown_room);
  expect_refused(bed.join({{.name = "two\nlines"}}), Reason::bad_request);
  EXPECT_TRUE(bed.join({{.room = "x"}}).is_playing());
  expect_refused(bed.join({{.room = "x"}}), Reason::room_full);
  expect_refused(bed.join({{.room = "y"}}), Reason::server_full);
  expect_refused(bed.join({}, {.blackout = true}), Reason::unreachable);
}

TEST(Joining, AnotherVersionIsToldWhichAreServed) {
  Testbed bed({}, two_levels());
  const auto reject = std::get<Reject>(ask(bed, bed.add_link(), {.version = 3}).value());
  EXPECT_EQ(reject.reason, Reason::wrong_version);
  EXPECT_EQ(reject.oldest_version, 1);
  EXPECT_EQ(reject.newest_version, 2);

  client::Connection connection({}, bed.now());
  Datagram hello;
  ASSERT_TRUE(connection.poll(bed.now(), hello));
  const Echo echo = std::get<Hello>(decode_handshake(hello.bytes()).value()).echo();
  connection.receive(encode_handshake(Reject{{}, Reason::wrong_version, 3, 4}).bytes(), bed.now());
  EXPECT_EQ(connection.state(), client::Connection::State::connecting)
      << "it did not see the Hello";
  connection.receive(encode_handshake(Reject{echo, Reason::wrong_version, 3, 4}).bytes(),
                     bed.now());
  EXPECT_TRUE(connection.close_text().ends_with("speaks version 2, and the server 3 to 4."));
}

TEST(Joining, RoomsGoToTheLeastLoadedShardAndNoneToAnOverloadedOne) {
  Testbed bed({}, two_levels(), 3);
  for (const char* room : {"p", "q", "r"}) bed.join({{.room = room}});
  std::set<std::size_t> shards;
  for (const auto& room : bed.server().directory().rooms()) shards.insert(room.shard);
  EXPECT_EQ(shards.size(), 3U);

  bed.server().pretended_load = 0.95;
  bed.run_for(3s);
  expect_refused(bed.join({{.room = "s"}}), Reason::overloaded);
  EXPECT_TRUE(bed.server().directory().is_full());
  EXPECT_TRUE(bed.join({{.room = "p"}}).is_playing()) << "running rooms still fill";
  bed.server().pretended_load = 0.45;
  bed.run_for(2s);
  EXPECT_TRUE(bed.server().directory().is_full()) << "a dip is not enough";
  bed.run_for(9s);
  EXPECT_TRUE(bed.join({{.room = "s"}}).is_playing());

  bed.server().pretended_load = 0.95;
  bed.run_for(3s);
  bed.server().pretended_load = 0.1;
  bed.run_for(1s);
  EXPECT_FALSE(bed.server().directory().is_full()) << "a collapse is";
}

TEST(Joining, AShardThatWasOverloadedRefillsThePlacesOfRoomsThatClose) {
  Testbed bed({}, two_levels(), 1);
  for (int room = 0; room < 20; ++room) bed.join({{.room = std::to_string(room)}});
  bed.server().pretended_load = 0.85;
  bed.run_for(4s);
  bed.server().pretended_load = 0.5;
  for (const char* room : {"0", "1", "2", "3"}) bed.server().directory().close_room(room);
  bed.run_for(2s);
  EXPECT_TRUE(bed.join({{.room = "p"}}).is_playing());
  EXPECT_TRUE(bed.join({{.room = "q"}}).is_playing());
  // 20 rooms took 0.85, so 18 fit into 0.8.
  expect_refused(bed.join({{.room = "r"}}), Reason::overloaded);
}

TEST(Strangers, CostNoMemoryAndGetNoMoreThanTheySent) {
  Testbed bed({}, two_levels());
  Link& honest = bed.add_link();
  const Cookie stolen = cookie_for(bed, honest);
  sim::Random random(1);
  for (int i = 0; i < 100; ++i) {
    Link& stranger = bed.add_link();
    Bytes junk(random.below(1300));
    for (std::uint8_t& byte : junk) byte = random.below(i % 2 == 0 ? 3 : 256);
    stranger.send(i % 4 == 0 ? encode_handshake(new_hello(stolen)).bytes() : ByteView(junk));
    bed.run_for(3ms);
    EXPECT_LE(stranger.bytes_received, stranger.bytes_sent);
  }
  EXPECT_EQ(bed.server().holdings(), 0U);
  EXPECT_EQ(bed.server().counters().handshakes, 0U);
  EXPECT_GT(drops(bed, Drop::malformed), 20U);
}

TEST(Strangers, NeedAFreshCookie) {
  Testbed bed({}, two_levels());
  Link& link = bed.add_link();
  const Cookie cookie = cookie_for(bed, link);
  bed.run_for(9s);
  EXPECT_TRUE(std::holds_alternative<Response>(ask(bed, link, new_hello(cookie)).value()));
  bed.run_for(11s);
  EXPECT_TRUE(std::holds_alternative<Retry>(ask(bed, link, new_hello(cookie)).value()));
}

TEST(Strangers, TakeNoSeatByAHandshakeAloneAndAreForgotten) {
  Testbed bed({}, two_levels());
  Link& link = bed.add_link();
  const Hello hello = new_hello(cookie_for(bed, link));
  const auto response = std::get<Response>(ask(bed, link, hello).value());
  EXPECT_EQ(std::get<Response>(ask(bed, link, hello).value()).noise, response.noise);
  EXPECT_EQ(bed.server().counters().handshakes, 1U) << "a repeat costs no second key exchange";
  EXPECT_EQ(bed.server().directory().client_count(), 0U);
  bed.run_for(16s);
  EXPECT_EQ(bed.server().holdings(), 0U);
}

TEST(Strangers, OneAddressCannotUseUpTheHandshakes) {
  Testbed bed({}, two_levels());
  Address address = *parse_address("[2001:db8:ffff::1]:1");
  for (int i = 0; i < 200; ++i, ++address.ip[15]) {
    Link& link = bed.add_link_at(address);
    link.send(encode_handshake(new_hello(cookie_for(bed, link))).bytes());
  }
  bed.run_for(3ms);
  EXPECT_NEAR(static_cast<double>(bed.server().counters().handshakes), 128 + 0.6 * 32, 2);
  EXPECT_TRUE(bed.join().is_playing());
}

TEST(Strangers, AllTogetherHaveABudgetAndGetInAsItAllows) {
  Testbed bed({.limits = {.handshakes_per_s = 20}}, two_levels());
  std::vector<TestClient*> clients(50);
  for (TestClient*& client : clients) client = &bed.add_client();
  bed.run_for(1s);
  EXPECT_LE(bed.server().counters().handshakes, 25U);
  EXPECT_GT(drops(bed, Drop::handshake_budget), 0U);
  EXPECT_TRUE(bed.run_until([&] { return std::ranges::all_of(clients, &TestClient::is_playing); }));
}

class Tickets : public testing::Test {
 protected:
  client::ConnectionOptions with(Claims claims, std::int64_t lifetime_s = 60) const {
    if (claims.server.empty()) claims.server = "play.example:7777";
    claims.expires_unix_s = InProcessServer::moment(bed_.now()).unix_s + lifetime_s;
    return {.join = {.name = "Mallory", .room = "wished"}, .ticket = mint_ticket(key_, claims)};
  }

  TicketKey key_{1, Key{1}};
  Testbed bed_{{.keys = {key_}, .advertised_address = "play.example:7777"}, two_levels()};
};

TEST_F(Tickets, DecideNameRoomAndLevel) {
  const TestClient& client = bed_.join(with({"acct", "Ana", "final", "b"}));
  bed_.run_for(100ms);
  EXPECT_EQ(welcome_of(client).room, "final");
  EXPECT_EQ(client.received<Stage>().at(0).level_name, "b");
  EXPECT_EQ(bed_.server().room("final", bed_.now())->players.at(0).player,
            (sim::Player{0, "Ana", "acct"}));
  const TestClient& fan =
      bed_.join(with({.account = "fan", .room = "final", .spectator_only = true}));
  EXPECT_EQ(welcome_of(fan).player, sim::no_body);
}

TEST_F(Tickets, AreRefusedWithTheCause) {
  expect_refused(bed_.join(), Reason::ticket_required);
  expect_refused(bed_.join(with({"acct"}, -1)), Reason::ticket_expired);
  expect_refused(bed_.join(with({.account = "acct", .server = "other.example:7777"})),
                 Reason::ticket_for_other_server);
  key_.secret = Key{2};
  expect_refused(bed_.join(with({"acct"})), Reason::ticket_invalid);
}

TEST_F(Tickets, WorkOnceEvenWhenTwoRace) {
  const client::ConnectionOptions options = with({"acct"});
  const TestClient& one = bed_.add_client(options, {.delay = 30ms});
  const TestClient& other = bed_.add_client(options, {.delay = 31ms});
  bed_.run_for(1s);
  EXPECT_NE(one.is_playing(), other.is_playing());
  expect_refused(one.is_playing() ? other : one, Reason::ticket_used);
  expect_refused(bed_.join(options), Reason::ticket_used);
}

TEST_F(Tickets, AreOfNoUseToAnEavesdropperWhoLacksTheSecret) {
  const client::ConnectionOptions options = with({"acct"});
  client::ConnectionOptions overheard = options;
  overheard.ticket->secret = {};
  expect_refused(bed_.join(overheard), Reason::unreachable);
  EXPECT_TRUE(bed_.join(options).is_playing());
}

TEST_F(Tickets, GiveAnAccountOneSeat) {
  const TestClient& first = bed_.join(with({.account = "acct", .room = "one"}));
  const TestClient& second = bed_.join(with({.account = "acct", .room = "two"}));
  bed_.run_for(200ms);
  expect_refused(first, Reason::replaced);
  EXPECT_TRUE(second.is_playing());
  EXPECT_EQ(bed_.server().directory().room_count(), 1U);
}

}  // namespace
}  // namespace seamless::testbed
