// A program of its own, because it replaces operator new. Box2D takes its memory from malloc, so
// this counts the project's own code alone.

#include <cstdlib>
#include <new>
#include <set>

#include <gtest/gtest.h>

#include <seamless/importer/import.hpp>

#include "testbed.hpp"

namespace {

bool is_counting = false;
std::size_t allocations = 0;

}  // namespace

void* operator new(std::size_t size) {
  allocations += is_counting ? 1 : 0;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  allocations += is_counting ? 1 : 0;
  return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace seamless::testbed {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

/// Eight wandering clients, wired straight to a server.
class SteadyRoom final : server::Outbox {
 public:
  explicit SteadyRoom(const std::string& view_distance)
      : server_(
            {.games = {game_of(
                 {}, {importer::import_level(SEAMLESS_SOURCE_DIR "/levels/reference.tmj").compiled},
                 {{"view_distance", view_distance}})}},
            1, *this, now_) {
    for (int i = 0; i < 8; ++i) clients_.emplace_back(client::ConnectionOptions{}, now_);
  }

  /// Returns how often the shard allocated, in reading packets and in ticking.
  std::size_t play(Duration duration) {
    allocations = 0;
    for (const Time end = now_ + duration; now_ < end; now_ += 2ms) {
      for (std::size_t i = 0; i < clients_.size(); ++i) {
        if (!silent.contains(i)) frame(i);
      }
      is_counting = true;
      server::Shard& shard = server_.shard(0);
      while (shard.next_deadline().value_or(Time::max()) <= now_) {
        shard.run_slot([this] { return now_; });
      }
      is_counting = false;
      server_.advance(now_);
    }
    return allocations;
  }

  std::uint64_t snapshots() const { return clients_.back().stats().snapshots; }

  /// The clients that send nothing.
  std::set<std::size_t> silent;

 private:
  void frame(std::size_t number) {
    client::Connection& client = clients_[number];
    const auto phase = static_cast<std::size_t>(client.input_clock(now_)) + 41 * number;
    const sim::Buttons buttons = (phase / 200 % 2 == 0 ? sim::button::right : sim::button::left) |
                                 (phase % 61 < 18 ? sim::button::jump : 0);
    while (client.advance(now_, buttons)) {
    }
    for (Datagram datagram; client.poll(now_, datagram);) {
      is_counting = true;
      server_.receive(datagram.bytes(), {{.port = static_cast<std::uint16_t>(number)}}, now_);
      is_counting = false;
    }
  }

  void send(const server::Route& route, ByteView datagram) override {
    const bool was_counting = std::exchange(is_counting, false);
    clients_.at(route.remote.port).receive(datagram, now_);
    is_counting = was_counting;
  }

  Time now_{1h};
  std::vector<client::Connection> clients_;
  InProcessServer server_;
};

TEST(SteadyTick, AllocatesNothing) {
  for (const char* view_distance : {"0", "40"}) {
    SteadyRoom room(view_distance);
    EXPECT_GT(room.play(60s), 0U) << "while joining, and while buffers find their size";
    EXPECT_EQ(room.play(30s), 0U) << "view distance " << view_distance;
    EXPECT_GT(room.snapshots(), 2690U);
  }
}

TEST(SteadyTick, FourSilentClientsTakeNoMoreMemoryThanOne) {
  SteadyRoom room("0");
  room.play(60s);
  for (std::size_t client = 0; client < 4; ++client) {
    room.silent = {client};
    room.play(3s);
    room.silent = {};
    room.play(1s);
  }
  std::size_t allocated = 0;
  for (std::size_t client = 0; client < 4; ++client) {
    room.silent.insert(client);
    allocated += room.play(3s);
  }
  // Each would otherwise hold on to two seconds of snapshots, at two allocations apiece.
  EXPECT_LT(allocated, 20U);
}

}  // namespace
}  // namespace seamless::testbed
