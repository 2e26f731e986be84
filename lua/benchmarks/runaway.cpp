// The longest tick of a room whose script runs away, which is how long its neighbours wait.
#include <algorithm>
#include <chrono>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "../tests/runaways.hpp"
#include "../tests/scripted_match.hpp"

namespace {

using namespace seamless;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Closing the room counts as part of the tick that ends it.
double longest_tick_ms(sim::Scripts scripts) {
  std::optional<lua::ScriptedMatch> game(std::in_place, std::move(scripts), lua::live_time_limit);
  game->match.join({0, "Ann"});
  Milliseconds longest{};
  for (int tick = 0; game && tick < 1000; ++tick) {
    const auto start = std::chrono::steady_clock::now();
    if (!game->run().failure().empty()) game.reset();
    longest = std::max<Milliseconds>(longest, std::chrono::steady_clock::now() - start);
  }
  return longest.count();
}

}  // namespace

int main() try {
  constexpr double promised_ms = 50;
  double worst_ms = 0;
  const auto measure = [&](const lua::Runaway& runaway) {
    const std::string code(runaway.code);
    const double rules_ms = longest_tick_ms(lua::on_start(code));
    const double abilities_ms =
        runaway.is_for_rules_alone ? 0 : longest_tick_ms(lua::abilities_of(code));
    fmt::print("{:<24} {:>8.1f} {:>12.1f}\n", runaway.name, rules_ms, abilities_ms);
    worst_ms = std::max({worst_ms, rules_ms, abilities_ms});
  };
  fmt::print("{:<24} {:>8} {:>12}\n", "Longest tick, ms", "rules", "abilities");
  std::ranges::for_each(lua::counted_runaways, measure);
  std::ranges::for_each(lua::slow_runaways, measure);
  fmt::print("The worst is {:.1f} ms: {:.2f} of the {} ms promised.\n", worst_ms,
             worst_ms / promised_ms, promised_ms);
  return worst_ms <= promised_ms ? 0 : 1;
} catch (...) {
  return 2;
}
