// The lobby's own code, on a virtual clock: how long rated players wait for a full room, and how
// far apart its ratings are. The arrivals are seeded, so it prints the same each time.
#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "core/gate/lobby.hpp"
#include "testbed.hpp"

namespace {

using namespace seamless;

constexpr int arrivals = 10'000;

struct Arrival {
  protocol::Time at;
  double rating = 0;
};

double quantile(std::vector<double>& values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

void simulate(double per_s, const char* window, const server::Limits& limits) {
  const server::HostOptions options{.games = {testbed::game_of({}, testbed::flat())},
                                    .limits = limits};
  server::Directory directory(options, 1, [](std::size_t, const server::Order&) {});
  sim::Random random(1);
  protocol::Time now;
  std::map<server::RoomId, std::vector<Arrival>> waiting;
  std::vector<double> waits_s;
  std::vector<double> spreads;
  for (int count = 0; count < arrivals; ++count) {
    now += protocol::from_seconds(-std::log(1 - random.between(0, 1)) / per_s);
    const double size = std::sqrt(-2 * std::log(1 - random.between(0, 1)));
    const double rating = 1500 + 300 * size * std::cos(random.between(0, 2 * std::numbers::pi));
    const server::RoomSummary room =
        std::get<server::HeldSeat>(hold_seats(directory, {.rating = rating}, now)).room;
    std::vector<Arrival>& players = waiting[room.id];
    players.push_back({now, rating});
    if (players.size() < room.capacity) continue;

    for (const Arrival& player : players) waits_s.push_back(protocol::to_seconds(now - player.at));
    const auto [lowest, highest] = std::ranges::minmax(players, {}, &Arrival::rating);
    spreads.push_back(highest.rating - lowest.rating);
    directory.close_room(room.id);
    waiting.erase(room.id);
  }
  fmt::print("| {:g} | {} | {:.1f} | {:.1f} | {:.0f} | {:.0f} | {} |\n", per_s, window,
             quantile(waits_s, 0.5), quantile(waits_s, 0.99), quantile(spreads, 0.5),
             quantile(spreads, 0.99), arrivals - waits_s.size());
}

}  // namespace

int main() try {
  fmt::print(
      "| Arrivals a second | Window | Wait, median (s) | p99 | Spread, median | p99 | Still "
      "waiting |\n"
      "| --- | --- | --- | --- | --- | --- | --- |\n");
  for (const double per_s : {1.0, 10.0}) {
    simulate(per_s, "the default", {});
    simulate(per_s, "never widens", {.rating_window_per_s = 0});
    simulate(per_s, "no limit", {.rating_window = 1e9});
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
