// usage: record_matches GAME_DIR REPLAY_DIR COUNT [KEY=VALUE]...
// Records whole matches of a game on the virtual clock. Each has one to three clients on a faulty
// link, which run to the right and press every button at random.
#include <iostream>
#include <list>

#include "games/game_folder.hpp"
#include "replay/recorder.hpp"
#include "testbed.hpp"

namespace {

using namespace seamless;
using namespace std::chrono_literals;

void record_match(const server::Game& game, server::Recorder& recorder, std::uint64_t seed) {
  bool has_begun = false;
  bool has_ended = false;
  testbed::Testbed bed(
      {.mode = game.mode,
       .settings = game.settings,
       .limits = {.room_size = 8 * (1 + seed % 4)},
       .observers = {.match_ended = [&](const server::MatchReport&) { has_ended = true; }},
       .record =
           [&](std::string_view room, const sim::Match& match) {
             return std::exchange(has_begun, true) ? nullptr : recorder.start(room, match);
           },
       .seed = seed},
      game.levels, 1, seed);
  std::vector<testbed::TestClient*> clients(1 + seed % 3);
  for (auto& client : clients)
    client = &bed.add_client({}, {.delay = 40ms, .jitter = 20ms, .loss = 0.05});
  sim::Random random(seed);
  const protocol::Time give_up = bed.now() + 10min;
  while (!has_ended) {
    if (bed.now() > give_up) throw std::runtime_error("a match did not end");
    for (testbed::TestClient* client : clients) {
      const auto rare = static_cast<sim::Buttons>(random.next() & random.next() & random.next());
      client->buttons = rare | sim::button::right | (random.chance(0.75) ? sim::button::jump : 0) |
                        (random.chance(0.3) ? sim::button::dash : 0);
      client->messages.clear();
    }
    bed.run_for(150ms);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 4) return 2;
  sim::SettingChanges settings;
  for (int index = 4; index < argc; ++index) settings.push_back(sim::parse_setting(argv[index]));
  const server::GameFolder folder = server::read_game_folder(argv[1]);
  server::Game game = server::make_game(folder.name, folder.scripts, lua::offline_time_limit);
  server::complete_game(game, settings, folder.levels);
  for (int seed = 0; seed < std::stoi(argv[3]); ++seed) {
    server::Recorder recorder({.folder = argv[2]});
    record_match(game, recorder, seed);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
