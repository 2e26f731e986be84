// Plays seeded matches with the party game's abilities and this folder's, and prints the hash that
// each ends with. Every platform must print what hashes.txt holds.
//
// After a change to those scripts, run from the checkout's root:
//   build/tests/ability_hashes > lua/tests/golden/hashes.txt
// With any argument it also prints what the scripts did, to find where two platforms part.
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>
#include <stdexcept>

#include <seamless/sim/random.hpp>

#include "../scripted_match.hpp"

namespace seamless::lua {
namespace {

constexpr sim::PlayerId player_count = 4;
constexpr int ticks = 1200;

std::string text_of(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path + ": run this in the checkout's root");
  return {std::istreambuf_iterator<char>(file), {}};
}

/// Also prints how often each move was made, which shows that the hash covers them.
void play(const sim::Scripts& scripts, const std::string& rigid, bool is_verbose) {
  const sim::SettingChanges settings{{"player.rigid", rigid}, {"player.run_speed", "9.7"}};
  ScriptedMatch game(scripts, offline_time_limit, {.name = "golden", .settings = settings});
  for (sim::PlayerId id = 0; id < player_count; ++id) game.join(id);
  sim::Random random(1);
  std::uint64_t hash = 0;
  const auto mix = [&](std::uint64_t value) { hash = sim::Random(hash ^ value).next(); };
  for (int tick = 0; tick < ticks; ++tick) {
    for (sim::PlayerId id = 0; id < player_count; ++id) {
      if (random.chance(0.08)) game.match.set_buttons(id, random.below(256));
    }
    mix(game.run().match.world().hash());
  }
  if (game.match.failure()) throw std::runtime_error(game.failure());

  std::map<std::string, int> counts;
  for (const std::string& line : game.printed) {
    for (const unsigned char letter : line) mix(letter);
    if (is_verbose) std::puts(line.c_str());
    ++counts[line.substr(0, line.find('\t'))];
  }
  std::printf("%016" PRIx64 " rigid=%s", hash, rigid.c_str());
  for (const auto& [what, count] : counts) std::printf(", %d %s", count, what.c_str());
  std::printf("\n");
}

}  // namespace
}  // namespace seamless::lua

int main(int argc, char** /*argv*/) try {
  using namespace seamless::lua;
  const seamless::sim::Scripts scripts{{"abilities.lua", text_of("lua/tests/golden/abilities.lua")},
                                       {"classes.lua", text_of("games/party/classes.lua")},
                                       {"party.lua", text_of("games/party/abilities.lua")},
                                       {"rules.lua", text_of("lua/tests/golden/rules.lua")}};
  for (const char* rigid : {"false", "true"}) play(scripts, rigid, argc > 1);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
