#include <algorithm>
#include <deque>
#include <thread>

#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <seamless/importer/import.hpp>

#include "bots/junk.hpp"
#include "bots/latency_meter.hpp"
#include "bots/link.hpp"
#include "bots/wander.hpp"
#include "sim/world/world.hpp"

namespace seamless::loadtest {
namespace {

using namespace std::chrono_literals;
using protocol::Bytes;
using protocol::Time;

struct Pace {
  double speed_m_s = 0;
  double jumps_per_s = 0;
};

/// Eight bots for two minutes, each pressing `lag` ticks after what it has seen.
Pace wander_in_reference_room(sim::Tick lag) {
  constexpr sim::PlayerId bots = 8;
  constexpr int seconds = 120;
  sim::World world(importer::import_level(SEAMLESS_SOURCE_DIR "/levels/reference.tmj").compiled,
                   {});
  std::vector<Wander> minds;
  std::vector<std::deque<sim::Buttons>> on_their_way(bots, std::deque<sim::Buttons>(lag - 1));
  for (sim::PlayerId id = 0; id < bots; ++id) {
    world.add_player(id);
    minds.emplace_back(id);
  }
  Pace pace;
  while (world.tick() < sim::Tick{60} * seconds) {
    for (sim::PlayerId id = 0; id < bots; ++id) {
      if (world.tick() % 2 == 0) minds[id].see({.frame = {world.tick()}}, *world.find(id));
      on_their_way[id].push_back(minds[id].buttons(world.tick() + lag));
      world.set_buttons(id, on_their_way[id].front());
      on_their_way[id].pop_front();
      pace.speed_m_s += std::abs(world.find(id)->velocity.x) / (60.0 * seconds * bots);
    }
    world.step();
    const auto jumps = std::ranges::count(world.events(), sim::EventType::jump, &sim::Event::type);
    pace.jumps_per_s += static_cast<double>(jumps) / (seconds * bots);
  }
  return pace;
}

TEST(Wander, WorksTheServerAtLeastAsHardAsThePeersBots) {
  for (const sim::Tick lag : {3, 6}) {
    const Pace pace = wander_in_reference_room(lag);
    EXPECT_GE(pace.speed_m_s, 8.5) << lag;
    EXPECT_GE(pace.jumps_per_s, 1) << lag;
    EXPECT_LE(pace.jumps_per_s, 1.2) << lag;
  }
}

TEST(LatencyMeter, AStalledBotCountsEverySendThatWasDue) {
  LatencyMeter meter(100ms);
  Histogram latency_s;
  meter.sent(60, Time(0s), Time(950ms));
  meter.seen({.frame = {59}, .acknowledged_input = 60}, Time(960ms), latency_s);
  meter.seen({.frame = {60}, .acknowledged_input = 59}, Time(970ms), latency_s);
  EXPECT_EQ(latency_s.count(), 0);
  meter.seen({.frame = {62}, .acknowledged_input = 60}, Time(1s), latency_s);
  EXPECT_EQ(latency_s.count(), 10);
  EXPECT_NEAR(latency_s.quantile(0), 0.1, 0.004);
  EXPECT_NEAR(latency_s.quantile(1), 1, 0.04);
}

/// A socket on loopback that stands where the server would.
class Listener {
 public:
  Listener() {
    sockaddr_in local{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof local;
    EXPECT_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&local), size), 0);
    getsockname(socket_, reinterpret_cast<sockaddr*>(&local), &size);
    address = client::resolve("127.0.0.1:" + std::to_string(ntohs(local.sin_port))).front();
    const timeval patience{.tv_sec = 30};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  }
  ~Listener() { close(socket_); }

  Bytes receive() {
    Bytes bytes(2000);
    socklen_t size = sizeof sender_;
    bytes.resize(recvfrom(socket_, bytes.data(), bytes.size(), 0, &sender_, &size));
    return bytes;
  }
  void reply(const Bytes& bytes) {
    sendto(socket_, bytes.data(), bytes.size(), 0, &sender_, sizeof sender_);
  }

  protocol::Address address;

 private:
  int socket_ = socket(AF_INET, SOCK_DGRAM, 0);
  sockaddr sender_{};
};

TEST(Link, DatesDatagramsByTheirArrivalAndNotByTheRead) {
  Listener server;
  Link link([&](auto, Time now) { return udp_carrier(server.address, now); }, {}, {}, 1,
            Time::clock::now());
  link.send(Bytes{1}, Time::clock::now());
  ASSERT_EQ(server.receive(), Bytes{1});
  // The kernel takes a moment to turn its stamps on.
  protocol::Duration age{};
  for (int attempt = 0; attempt < 100 && age < 15ms; ++attempt) {
    for (int count = 0; count < 20; ++count) server.reply({2});
    std::this_thread::sleep_for(20ms);
    const Time now = Time::clock::now();
    int received = 0;
    link.receive(now, [&](protocol::ByteView, Time arrival) {
      age = now - arrival;
      ++received;
    });
    EXPECT_EQ(received, 20);
  }
  EXPECT_GE(age, 15ms);
}

TEST(Link, HoldsDatagramsBackForHalfTheRoundTrip) {
  Listener server;
  Link link([&](auto, Time now) { return udp_carrier(server.address, now); }, {},
            {.round_trip = 200ms}, 1, Time(0s));
  link.send(Bytes{7}, Time(0s));
  link.flush(Time(99ms));
  EXPECT_EQ(link.next_flush(), Time(100ms));
  link.flush(Time(100ms));
  EXPECT_EQ(link.next_flush(), Time::max());
  EXPECT_EQ(server.receive(), Bytes{7});
}

TEST(Junk, MixesNoiseWithReplayedCutAndCorruptedDatagramsAtItsRate) {
  Listener server;
  Junk junk(server.address, 1000, 1, Time(0s));
  const Bytes real(50, 0xAB);
  junk.overhear(real, false);
  int replayed = 0;
  int cut = 0;
  int corrupted = 0;
  int sent = 0;
  for (Time now(0s); now <= Time(400ms); now += 10ms) {
    for (int left = junk.send_due(now); left > 0; --left, ++sent) {
      const Bytes bytes = server.receive();
      const auto kept = static_cast<std::size_t>(std::ranges::count(bytes, 0xAB));
      replayed += bytes == real ? 1 : 0;
      cut += kept == bytes.size() && kept < real.size() ? 1 : 0;
      corrupted += bytes.size() == real.size() && kept == real.size() - 1 ? 1 : 0;
    }
  }
  EXPECT_EQ(sent, 400);
  for (const int count : {replayed, cut, corrupted, sent - replayed - cut - corrupted}) {
    EXPECT_GT(count, 40);
  }
}

TEST(Junk, IsOnlyForLoopback) {
  // The unspecified address with no port, so that nothing could leave if the guard failed.
  EXPECT_THROW(Junk(protocol::Address{}, 1, 1, Time(0s)), std::invalid_argument);
}

}  // namespace
}  // namespace seamless::loadtest
