// Plays seeded matches as a room would, with a recording attached.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include <seamless/protocol/replay/reader.hpp>

#include "replay/recorder.hpp"
#include "support/temporary_folder.hpp"

namespace seamless::server {

using testbed::TemporaryFolder;

inline protocol::Bytes read_bytes(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// A walled floor with a crate, a lift, a checkpoint and a goal.
inline sim::SharedLevel yard(std::string name, float width) {
  using sim::Polygon;
  sim::Level level{.name = std::move(name), .size = {width, 12}};
  level.terrain = {{Polygon::of({{0, 0}, {width, 1}})},
                   {Polygon::of({{0, 1}, {1, 12}})},
                   {Polygon::of({{width - 1, 1}, {width, 12}})}};
  level.zones = {{sim::Role::checkpoint, {Polygon::of({{7, 1}, {8, 12}})}, {7.5F, 1}},
                 {sim::Role::goal, {Polygon::of({{width - 4, 1}, {width - 1, 12}})}}};
  level.platforms = {{{Polygon::of({{9, 4}, {11, 4.5F}})}, {{0, 0}, {0, 3}}, 2}};
  level.crates = {{.position = {10, 1.5F}}};
  level.spawns = {{2, 1}, {3, 1}, {4, 1}, {5, 1}};
  return sim::compile_level(std::move(level));
}

inline sim::MatchDefinition short_race(std::uint64_t seed) {
  static const auto levels = std::make_shared<const sim::Playlist>(
      sim::Playlist{yard("east", 16), yard("north", 18), yard("west", 20)});
  return {.mode = sim::built_in_modes().at(1),
          .level = levels->at(seed % levels->size()),
          .playlist = levels,
          .settings = {{"race.rounds", "2"},
                       {"race.lobby_time", "0.5"},
                       {"race.countdown_time", "0.2"},
                       {"race.time_limit", "3"},
                       {"race.standings_time", "0.2"}},
          .seed = seed,
          .first_tick = 0xFFFF'FF00 * (seed % 2)};
}

inline sim::MatchDefinition in_mode(sim::Mode mode) {
  return {.mode = std::move(mode), .level = yard("yard", 16), .seed = 1};
}

inline sim::MatchDefinition sandbox() { return in_mode(sim::built_in_modes().at(0)); }

class RecordedMatch {
 public:
  RecordedMatch(Recorder& recorder, sim::MatchDefinition definition, std::string_view room = "room")
      : match(std::move(definition)),
        random_(match.definition().seed),
        recording_(recorder.start(room, match)) {
    for (sim::PlayerId id = 0; id < seats; ++id) join(id);
  }

  /// Until the match is over, at the latest.
  void play(int ticks = 10'000) {
    for (; ticks > 0 && !match.result() && !match.failure(); --ticks) {
      act();
      match.step();
      const sim::World& world = match.world();
      const bool snapshot = world.tick() % 2 == 0;
      if (snapshot) protocol::quantise(world.tick(), world.bodies(), frames.emplace_back());
      recording_->record(match, snapshot ? &frames.back() : nullptr);
    }
  }

  sim::Match match;
  std::vector<protocol::Frame> frames;

 private:
  static constexpr sim::PlayerId seats = 4;

  void join(sim::PlayerId id) {
    match.join({id, "player " + std::to_string(id), "account " + std::to_string(id)});
  }

  void act() {
    const auto id = static_cast<sim::PlayerId>(random_.below(seats));
    if (random_.chance(0.2)) {
      match.set_buttons(id, random_.chance(0.7) ? sim::button::right : random_.below(256));
    }
    // Long enough to hold up a short race's first countdown.
    const sim::Tick age = match.world().tick() - match.definition().first_tick;
    match.set_loading(1, age > 10 && age < 50);
    if (random_.chance(0.02)) match.deliver(id, std::string("a\0b", 3));
    if (random_.chance(0.003)) {
      match.leave(id);
      join(id);
    }
  }

  sim::Random random_;
  std::unique_ptr<Recording> recording_;
};

/// Records one match into a folder of its own, and returns the file's bytes.
inline protocol::Bytes record(sim::MatchDefinition definition, int ticks = 10'000) {
  const TemporaryFolder folder;
  {
    Recorder recorder({.folder = folder.path});
    RecordedMatch(recorder, std::move(definition)).play(ticks);
  }
  return read_bytes(folder.files().at(0));
}

}  // namespace seamless::server
