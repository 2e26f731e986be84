// The real threads and sockets, on loopback.

#include "net/runtime.hpp"

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <list>
#include <thread>

#include <gtest/gtest.h>
#include <unistd.h>

#include <seamless/client/internal/udp_socket.hpp>

#include "testbed.hpp"

namespace seamless::server {
namespace {

using namespace protocol;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

struct Peer {
  Peer(const Address& server, client::ConnectionOptions options)
      : socket(server), connection(std::move(options), Clock::now()) {}

  void frame() {
    const Time now = Clock::now();
    Datagram datagram;
    while (socket.receive(datagram)) connection.receive(datagram.bytes(), now);
    while (connection.advance(now, sim::button::right)) {
    }
    while (connection.poll(now, datagram)) socket.send(datagram.bytes());
  }

  client::UdpSocket socket;
  client::Connection connection;
};

class Sockets : public testing::Test {
 protected:
  void start(const std::string& bind, std::size_t shards, bool steering = true,
             const KeyRing& keys = {}) {
    runtime_.emplace(NetworkOptions{parse_address(bind).value(), shards, steering},
                     HostOptions{.games = {testbed::game_of({}, testbed::flat())}, .keys = keys});
  }

  Address at(const std::string& host) const {
    return parse_address(host + ':' + std::to_string(runtime_->address().port)).value();
  }

  Peer& connect(const std::string& host, client::ConnectionOptions options = {}) {
    options.connect_timeout = 60s;
    return peers_.emplace_back(at(host), std::move(options));
  }

  bool wait_until(const std::function<bool()>& condition) {
    for (const Time end = Clock::now() + 60s; !condition(); std::this_thread::sleep_for(2ms)) {
      if (Clock::now() > end) return false;
      for (Peer& peer : peers_) peer.frame();
    }
    return true;
  }

  /// Snapshots flow, and so do inputs, since the server has timed a round trip for each.
  bool all_play() {
    const auto plays = [](const Peer& peer) { return peer.connection.stats().snapshots > 10; };
    return wait_until([&] {
      return std::ranges::all_of(peers_, plays) &&
             runtime_->stats().counters.round_trip.count() > 5 * peers_.size();
    });
  }

  static bool has_ipv6() { return std::ifstream("/proc/net/if_inet6").get() != EOF; }

  std::optional<Runtime> runtime_;
  std::list<Peer> peers_;
};

class Steering : public Sockets, public testing::WithParamInterface<bool> {};

TEST_P(Steering, EveryShardServesItsRoomsBehindOnePort) {
  start("127.0.0.1:0", 3, GetParam());
  for (int i = 0; i < 12; ++i) connect("127.0.0.1", {{.room = std::to_string(i % 6)}});
  ASSERT_TRUE(all_play());

  const ServerStats stats = runtime_->stats();
  for (const ShardStats& shard : stats.shards) {
    EXPECT_GT(shard.players, 0U);
    if (!GetParam()) continue;
    EXPECT_GT(shard.counters.packets_in, shard.counters.round_trip.count()) << "its own socket";
  }
  EXPECT_EQ(runtime_->room("3").value().players.size(), 2U);

  runtime_.reset();
  for (const Peer& peer : peers_) {
    ASSERT_TRUE(wait_until([&] { return peer.connection.close_reason() == Reason::shutdown; }));
    EXPECT_EQ(peer.connection.stats().decode_errors, 0U);
  }
}

INSTANTIATE_TEST_SUITE_P(ByKernelOrByQueue, Steering, testing::Bool());

// A connected socket takes replies only from the address that it sent to.
TEST_F(Sockets, RepliesLeaveFromTheAddressThatWasReached) {
  start("0.0.0.0:0", 1);
  connect("127.0.0.2");
  connect("127.0.0.3");
  EXPECT_TRUE(all_play());
}

TEST_F(Sockets, OnePortServesBothFamilies) {
  if (!has_ipv6()) GTEST_SKIP() << "this machine has no IPv6";
  start("[::]:0", 2);
  connect("[::1]");
  connect("127.0.0.2");
  EXPECT_TRUE(all_play());
  EXPECT_EQ(runtime_->rooms().at(0).players, 2U);
}

TEST_F(Sockets, ASecondServerCannotShareThePort) {
  start("127.0.0.1:0", 1);
  try {
    const Runtime second({runtime_->address()}, {.games = {testbed::game_of({}, testbed::flat())}});
    ADD_FAILURE() << "it started";
  } catch (const std::runtime_error& error) {
    EXPECT_NE(std::string(error.what()).find("Address already in use; stop"), std::string::npos);
  }
}

TEST_F(Sockets, MalformedDatagramsAreCountedAndDropped) {
  start("127.0.0.1:0", 1);
  const Peer& peer = connect("127.0.0.1");
  for (const Bytes& junk : {Bytes{}, Bytes{1}, Bytes(30, 0), Bytes(30, 1), Bytes(30, 200),
                            Bytes(1201, 1), Bytes(9000, 0)}) {
    ASSERT_TRUE(peer.socket.send(junk));
  }
  EXPECT_TRUE(all_play());
  EXPECT_TRUE(wait_until([&] {
    return runtime_->stats().counters.drops[static_cast<std::size_t>(Drop::malformed)] == 7;
  }));
}

TEST_F(Sockets, ATicketFromTheNodeExampleGetsIn) {
  KeyRing keys;
  add_key(keys);
  add_key(keys);
  start("127.0.0.1:0", 1, true, keys);
  const std::string file = testing::TempDir() + "keys-" + std::to_string(getpid());
  std::ofstream(file) << format_keys(keys);

  const std::string command = "node '" SEAMLESS_SOURCE_DIR "/server/examples/mint-ticket.mjs' " +
                              file + ' ' + to_string(at("127.0.0.1")) + " acct-7 Zoë final";
  std::array<char, 1024> text{};
  FILE* output = popen(command.c_str(), "r");
  EXPECT_NE(std::fgets(text.data(), text.size(), output), nullptr);
  EXPECT_EQ(pclose(output), 0);
  std::filesystem::remove(file);

  connect("127.0.0.1", {.ticket = parse_ticket(text.data()).value()});
  ASSERT_TRUE(all_play());
  EXPECT_EQ(runtime_->room("final").value().players.at(0).player,
            (sim::Player{0, "Zoë", "acct-7"}));
}

}  // namespace
}  // namespace seamless::server
