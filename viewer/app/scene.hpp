#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <seamless/client/client.hpp>
#include <seamless/sim/race.hpp>

namespace seamless::play {

/// What stands between the player and the game.
struct Banner {
  std::string title;
  std::string detail;
  std::string hint;
  std::optional<double> progress;
};

struct Playback {
  double position_s = 0;
  double length_s = 0;
  double speed = 1;
  bool paused = false;
};

/// All that a frame shows, whether it comes from a server or from a replay.
struct Scene {
  std::shared_ptr<const sim::Level> level;
  double tick = 0;
  int tick_rate = 60;
  std::vector<sim::Body> bodies;
  std::string room;
  sim::PlayerId player = sim::no_body;
  /// Where the server last had the player.
  std::optional<sim::Body> confirmed;

  /// This frame's, which have been taken in.
  std::vector<client::Notice> notices;
  std::map<sim::PlayerId, std::string> names;
  sim::RaceState race;

  std::optional<Banner> banner;
  std::optional<client::LinkStats> link;
  std::optional<Playback> playback;

  /// Keeps `names` and `race` up to date.
  void take_in(const client::Notice& notice);
  const sim::Body* find_body(sim::BodyId id) const;
  std::string name_of(sim::PlayerId id) const;
  const sim::Racer* find_racer(sim::PlayerId id) const;
  bool is_race() const { return race.rounds > 0; }
  double seconds() const { return tick / tick_rate; }
};

}  // namespace seamless::play
