// The CPU time of one client frame at a 200 ms round trip, against the real server on a virtual
// clock: opening and decoding what came, reconciling, predicting, sending, and the picture.
#include <ctime>
#include <list>

#include <benchmark/benchmark.h>

#include <seamless/importer/import.hpp>

#include "game/test_player.hpp"

namespace seamless::client {
namespace {

using namespace std::chrono_literals;

constexpr int frames = 3600;

double thread_cpu_s() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

void frame(benchmark::State& state, std::size_t player_count, const char* collide) {
  const testbed::Faults link{.delay = 90ms, .jitter = 20ms, .loss = 0.05};
  testbed::Testbed bed(
      {.settings = {{"player.collide", collide}}, .limits = {.room_size = player_count}},
      {importer::import_level(SEAMLESS_SOURCE_DIR "/levels/reference.tmj").compiled});
  std::list<TestPlayer> players;
  while (players.size() < player_count) {
    TestPlayer& player = players.emplace_back(bed, link);
    player.wanders = true;
    // The others need only send their buttons.
    if (players.size() > 1) player.link.on_frame = [&player] { player.frame_without_game(); };
  }
  bed.run_for(5s);

  TestPlayer& measured = players.front();
  std::vector<float> times_us;
  measured.link.on_frame = [&] {
    const double start_s = thread_cpu_s();
    measured.frame();
    times_us.push_back(static_cast<float>((thread_cpu_s() - start_s) * 1e6));
  };
  while (state.KeepRunning()) {
    measured.next_frame();
    state.SetIterationTime(times_us.back() * 1e-6);
  }
  if (measured.drawn() == nullptr) state.SkipWithError("the player is not in the game");
  state.counters["p99_us"] = quantile(times_us, 0.99);
  state.counters["max_us"] = quantile(times_us, 1);
}

void configure(benchmark::internal::Benchmark* each) {
  each->Iterations(frames)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(frame, 8_players, 8, "false")->Apply(configure);
BENCHMARK_CAPTURE(frame, 32_colliding, 32, "true")->Apply(configure);

}  // namespace
}  // namespace seamless::client

BENCHMARK_MAIN();
