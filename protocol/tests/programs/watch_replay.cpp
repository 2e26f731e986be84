// Plays a replay from end to end as a viewer does, and fails unless it shows a player who moves.

#include <algorithm>
#include <exception>
#include <iostream>
#include <optional>

#include <seamless/protocol/replay/playback.hpp>

namespace {

using namespace seamless;

/// How far from where it was first seen the first player gets.
float watch(const protocol::Replay& replay) {
  protocol::Playback playback(replay);
  std::optional<sim::Vec2> start;
  float furthest_m = 0;
  for (sim::Tick tick = replay.first_tick(); tick <= replay.last_tick(); ++tick) {
    playback.seek(static_cast<double>(tick), [](const protocol::Message&) {});
    const protocol::Entity* player = playback.before().find(0);
    if (player == nullptr || playback.level()->level.terrain.empty()) continue;
    const sim::Vec2 position = protocol::dequantise(*player).position;
    if (!start) start = position;
    furthest_m = std::max(furthest_m, length(position - *start));
  }
  return furthest_m;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: watch_replay FILE\n";
    return 2;
  }
  const float furthest_m = watch(protocol::Replay::load(argv[1]));
  std::cout << "The first player got " << furthest_m << " m away\n";
  return furthest_m > 3 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
