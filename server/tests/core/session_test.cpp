// Staying in: inputs, the clock, changes of address, silence and the reliable channel.

#include <gtest/gtest.h>

#include "core/shard/input_buffer.hpp"
#include "scripted_mode.hpp"
#include "testbed.hpp"

namespace seamless::testbed {
namespace {

using namespace protocol;
using namespace std::chrono_literals;
using server::InputBuffer;
using State = client::Connection::State;

TEST(InputBuffer, GivesEachTickItsOwnInputHoweverManyAreSent) {
  InputBuffer buffer(0xFFFF'FFFE, 60);
  for (int copy = 0; copy < 3; ++copy) buffer.receive({1, Bytes{1, 2, 3}}, {});
  buffer.receive({2, Bytes{9, 9, 9, 4}}, {});
  buffer.receive({5000, Bytes(64, 9)}, {});
  EXPECT_EQ(buffer.coming(7), (ComingButtons{1, 2}));
  for (const sim::Buttons expected : {1, 2, 3, 4}) EXPECT_EQ(buffer.take().input.buttons, expected);
  EXPECT_EQ(buffer.coming(4), (ComingButtons{4, 4}));
  EXPECT_EQ(buffer.missed(), 0U);
  for (int tick = 0; tick < 6000; ++tick) {
    ASSERT_NE(buffer.take().input.buttons, 9) << "far too early to be kept";
  }
}

TEST(InputBuffer, LetsAnInputStandBrieflyAndThenGoesNeutral) {
  InputBuffer buffer(0, 60);
  buffer.receive({1, Bytes{sim::button::right}}, {});
  for (int tick = 1; tick <= 19; ++tick) EXPECT_EQ(buffer.take().input.buttons, sim::button::right);
  EXPECT_EQ(buffer.missed(), 0U) << "not as far as it knows";
  EXPECT_EQ(buffer.take().input.buttons, 0);
  buffer.receive({13, Bytes{sim::button::left}}, {});
  EXPECT_EQ(buffer.take().input.buttons, sim::button::left) << "late, but the best guess there is";
  EXPECT_EQ(buffer.missed(), 19U) << "all since it was last heard from";
}

TEST(InputBuffer, CountsAsMissedOnlyTheTicksThatALateChangeWasMeantFor) {
  InputBuffer buffer(0, 60);
  std::uint32_t timely = 0;
  const auto run = [&](int ticks) {
    while (ticks-- > 0) timely += buffer.take().timely;
  };
  buffer.receive({1, Bytes{1}}, {});
  run(8);
  buffer.receive({6, Bytes{1}}, {});
  run(4);
  for (int copy = 0; copy < 2; ++copy) buffer.receive({13, Bytes{2, 2, 2}}, {});
  run(1);
  EXPECT_EQ(buffer.missed(), 2U);
  EXPECT_EQ(timely, 10U);
}

TEST(Inputs, AChangeGoesAtOnceAndOtherwiseFewPacketsDo) {
  Testbed bed({}, flat());
  TestClient& client = bed.join();
  bed.run_for(10s);
  int packets = 0;
  bed.on_client_send = [&](const Address&, ByteView) { ++packets; };
  bed.run_for(2s);
  EXPECT_NEAR(packets, 20, 1);
  for (int press = 0; press < 12; ++press) {
    client.buttons = sim::button::jump;
    EXPECT_TRUE(bed.run_until([&] { return client.body().velocity.y > 0; }, 70ms)) << press;
    client.buttons = 0;
    bed.run_for(1003ms);
  }
  EXPECT_EQ(client.connection.stats().input_changes, 24U);
  EXPECT_EQ(client.connection.stats().inputs_missed, 0U);
}

TEST(Inputs, AFastClockAndDuplicatesMakeNobodyFaster) {
  Testbed bed({}, flat());
  TestClient& cheat = bed.join({}, {.duplication = 0.7});
  cheat.clock_drift = 1;
  cheat.buttons = sim::button::right;
  bed.run_for(500ms);
  const sim::Body before = cheat.body();
  const sim::Tick start = cheat.snapshot->frame.tick;
  bed.run_for(1s);
  const auto seconds = static_cast<float>(cheat.snapshot->frame.tick - start) / 60;
  EXPECT_GT(cheat.body().position.x, before.position.x);
  EXPECT_LE(cheat.body().position.x - before.position.x, 10 * seconds + 0.01F);
}

/// The share of inputs that were on time over `duration`.
double timely_share(Testbed& bed, Duration duration) {
  const server::Counters before = bed.server().counters();
  bed.run_for(duration);
  const server::Counters after = bed.server().counters();
  const auto timely = static_cast<double>(after.timely_inputs - before.timely_inputs);
  return timely / (timely + static_cast<double>(after.late_inputs - before.late_inputs));
}

TEST(Clock, KeepsInputsOnTimeThroughLossJitterAndDrift) {
  Testbed bed({.first_tick = 0xFFFF'FF00, .first_counter = 0xFFFF'FF00}, flat());
  std::vector<TestClient*> clients;
  for (const double drift : {-0.01, -0.001, 0.0, 0.001, 0.01}) {
    clients.push_back(&bed.join({}, {.delay = 40ms, .jitter = 20ms, .loss = 0.05}));
    clients.back()->clock_drift = drift;
  }
  EXPECT_GE(timely_share(bed, 40s), 0.995);
  for (const TestClient* client : clients) {
    const double lead = client->connection.input_clock(client->now) -
                        static_cast<double>(bed.server().room("room-1", bed.now())->tick);
    EXPECT_LT(lead, 12) << "no earlier than it needs to be";
    EXPECT_NEAR(to_seconds(client->connection.stats().round_trip), 0.11, 0.02);
    EXPECT_NEAR(client->connection.stats().loss, 0.05, 0.045);
  }
}

TEST(Clock, FollowsALinkThatChanges) {
  Testbed bed({}, flat());
  TestClient& client = bed.join();
  for (const Duration delay : {300ms, 10ms, 60ms}) {
    client.link.faults.delay = delay;
    bed.run_for(6s);
    EXPECT_EQ(timely_share(bed, 2s), 1);
    const double lead = client.connection.input_clock(client.now) -
                        static_cast<double>(bed.server().room("room-1", bed.now())->tick);
    EXPECT_NEAR(lead, to_seconds(delay) * 60 + 2.5, 1.5);
  }
}

TEST(Clock, StaysNearAServerThatKeepsSkippingTicks) {
  Testbed bed({}, flat());
  const TestClient& client = bed.join({}, {.delay = 85ms, .jitter = 30ms, .loss = 0.2});
  for (int pause = 0; pause < 60; ++pause) {
    bed.stall(260ms + 10ms * (pause % 20));
    bed.run_for(1s);
    const double lead = client.connection.input_clock(client.now) -
                        static_cast<double>(bed.server().room("room-1", bed.now())->tick);
    ASSERT_LT(lead, 60) << "after pause " << pause;
  }
}

TEST(Path, OneDamagedHelloDoesNotEndASession) {
  Testbed bed({}, flat());
  TestClient& client = bed.join();
  bed.run_for(1s);
  client.link.faults.blackout = true;
  std::optional<Hello> hello;
  bed.on_client_send = [&](const Address&, ByteView datagram) {
    if (const auto packet = decode_handshake(datagram)) hello = std::get<Hello>(*packet);
  };
  ASSERT_TRUE(bed.run_until([&] { return hello.has_value(); }));
  const Datagram reject = encode_handshake(Reject{hello->echo(), Reason::seat_gone});
  for (int copy = 0; copy < 2; ++copy) client.connection.receive(reject.bytes(), client.now);
  client.link.faults.blackout = false;
  bed.run_for(1s);
  EXPECT_EQ(client.connection.state(), State::connected);
}

TEST(Path, ANewAddressKeepsTheSession) {
  Testbed bed({}, flat());
  TestClient& client = bed.join({}, {.delay = 20ms});
  for (int move = 1; move <= 2; ++move) {
    client.link.move_to(bed.fresh_address());
    bed.run_for(300ms);
    EXPECT_EQ(bed.server().room("room-1", bed.now())->players.at(0).address, client.link.address());
    EXPECT_EQ(bed.server().counters().path_changes, move);
  }
  EXPECT_EQ(client.connection.state(), State::connected);
  EXPECT_EQ(client.received<Welcome>().size(), 1U);
}

TEST(Path, ACopyFromElsewhereDivertsNothing) {
  Testbed bed({}, flat());
  const TestClient& client = bed.join({}, {.delay = 20ms});
  Link& copier = bed.add_link();
  bed.on_client_send = [&](const Address& from, ByteView datagram) {
    if (from != copier.address()) copier.send(datagram);  // And it gets there first.
    ASSERT_LE(copier.bytes_received, copier.bytes_sent);
  };
  const std::uint64_t before = client.connection.stats().snapshots;
  bed.run_for(2s);
  EXPECT_GE(client.connection.stats().snapshots - before, 59U);
  EXPECT_EQ(bed.server().counters().path_changes, 0U);
  while (const auto challenge = copier.receive()) EXPECT_LE(challenge->size(), 49U);
}

TEST(Silence, OfThirtySecondsKeepsTheSeatAndThePlace) {
  Testbed bed({}, flat());
  TestClient& client = bed.join({}, {.delay = 100ms});
  client.buttons = sim::button::right;
  bed.run_for(2s);
  client.link.faults.blackout = true;
  bed.run_for(5s);
  client.buttons = 0;
  EXPECT_EQ(client.connection.state(), State::interrupted);
  const server::RoomDetail away = bed.server().room("room-1", bed.now()).value();
  EXPECT_TRUE(away.players.at(0).away);
  EXPECT_EQ(away.bodies.at(0).velocity, sim::Vec2{});

  bed.on_server_send = [](const Address&, ByteView) { ADD_FAILURE() << "sent into the void"; };
  bed.run_for(25s);
  bed.on_server_send = nullptr;
  client.link.move_to(bed.fresh_address());
  client.link.faults.blackout = false;
  bed.run_for(1s);
  EXPECT_EQ(client.connection.state(), State::connected);
  EXPECT_NEAR(client.body().position.x, away.bodies.at(0).position.x, 0.002);
  EXPECT_GT(client.snapshot->frame.tick, away.tick + 1500);
  EXPECT_EQ(client.connection.stats().decode_errors, 0U);
}

TEST(Silence, ForLongerFreesTheSeatAndTheRoom) {
  Testbed bed({}, flat());
  TestClient& client = bed.join();
  client.link.faults.blackout = true;
  bed.run_for(34s);
  EXPECT_EQ(bed.server().directory().room_count(), 0U);
  EXPECT_EQ(client.connection.close_reason(), Reason::timed_out);
  bed.run_for(10s);
  EXPECT_EQ(bed.server().holdings(), 0U);
}

TEST(Silence, ARestartedGameTakesItsSeatBackWithItsKey) {
  Testbed bed({.limits = {.room_size = 2}}, flat());
  const TestClient& other = bed.join();
  TestClient& crashed = bed.join({{.resume_key = {7}}});
  crashed.buttons = sim::button::right;
  bed.run_for(1s);
  crashed.link.faults.blackout = true;
  bed.run_for(20s);

  const TestClient& restarted = bed.join({{.resume_key = {7}}});
  EXPECT_EQ(restarted.connection.player(), 1);
  EXPECT_GT(restarted.body().position.x, 12);
  EXPECT_EQ(restarted.received<sim::PlayerJoined>().size(), 2U);
  EXPECT_TRUE(other.received<sim::PlayerLeft>().empty());
  EXPECT_EQ(bed.server().directory().client_count(), 2U);
}

TEST(Messages, AClientThatStopsAcknowledgingIsDroppedAlone) {
  for (const std::size_t bytes : {1, 1000}) {  // Its time runs out, or its queue.
    const auto chatter = [bytes](sim::Room& room) {
      for (int i = 0; i < 4; ++i) room.broadcast(std::string(bytes / 4, 'x'));
    };
    Testbed bed({.mode = scripted_mode({chatter}), .limits = {.resume_window = 3s}}, flat());
    const TestClient& reader = bed.join();
    TestClient& stuck = bed.join();
    stuck.reads_messages = false;
    EXPECT_TRUE(bed.run_until([&] { return stuck.is_closed(); }, 60s));
    EXPECT_EQ(stuck.connection.close_reason(), Reason::not_acknowledging);
    EXPECT_TRUE(reader.is_playing());
  }
}

TEST(Messages, ALargeLevelDownloadsWholeOverABadLink) {
  sim::Level level = flat_level();
  sim::Random random(1);
  while (level.decorations.size() < 12'000) {
    const auto any = [&] { return static_cast<float>(random.between(2, 30)); };
    level.decorations.push_back(sim::Polygon::of(sim::Box::around({any(), any()}, {1, 1})));
  }
  const sim::SharedLevel compiled = sim::compile_level(level);
  ASSERT_GT(compiled->bytes.size(), 100'000U);

  Testbed bed({.first_counter = 65'500}, {compiled});
  TestClient& client = bed.join({}, {.delay = 50ms, .jitter = 30ms, .loss = 0.1});
  bed.on_server_send = [](const Address&, ByteView datagram) { ASSERT_LE(datagram.size(), 1200U); };
  client.connection.request_level();
  EXPECT_TRUE(bed.run_until([&] { return client.connection.level_progress() == 1; }, 60s));
  EXPECT_TRUE(client.connection.take_level() == compiled->bytes);
  EXPECT_FALSE(client.connection.take_level());

  bed.run_for(2s);
  const std::size_t received = client.link.bytes_received;
  client.connection.request_level();
  bed.run_for(2s);
  EXPECT_LT(client.link.bytes_received - received, 8000U) << "once a stage";
}

}  // namespace
}  // namespace seamless::testbed
