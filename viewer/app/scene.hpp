#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/client/client.hpp>
#include <seamless/sim/race.hpp>

#include "look.hpp"
#include "paint/palette.hpp"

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
  /// Ascending by id. A scene may outlast its source's classes, so each body's outline is read from
  /// `classes`.
  std::vector<sim::Body> bodies;
  std::vector<sim::ThingClass> classes;
  /// What bodies were drawn as or stand for, among the level's objects.
  std::map<sim::BodyId, const sim::LevelObject*> objects;
  /// Of the bodies whose classes have fields.
  std::map<sim::BodyId, Look> looks;
  /// One for each of the level's.
  std::vector<sim::DeviceState> devices;
  /// How many pickups of each kind the followed player has taken, and its `hud.fields`.
  std::map<std::string, std::int64_t> carried;
  sim::InputSettings input;
  std::string room;
  sim::PlayerId player = sim::no_body;
  /// Where the server last had the player.
  std::optional<sim::Body> confirmed;

  /// This frame's, which have been taken in.
  std::vector<client::Notice> notices;
  std::map<sim::PlayerId, std::string> names;
  std::map<std::string, std::string, std::less<>> published;
  sim::RaceState race;

  std::optional<Banner> banner;
  std::optional<client::LinkStats> link;
  std::optional<Playback> playback;

  /// Keeps `names`, `published` and `race` up to date.
  void take_in(const client::Notice& notice);
  /// Takes the level, the moment and all that is in view. The client must have a level.
  void read_picture(const client::Client& source, sim::PlayerId followed);

  /// A crate's, for a class that the room lacks.
  const sim::ThingClass& class_of(const sim::Body& body) const;
  /// Null unless it is one of the level's own.
  const sim::Crate* drawn_as(const sim::Body& body) const;
  const sim::Body* find_body(sim::BodyId id) const;
  /// What is published under a key, or empty.
  std::string value_of(std::string_view key) const;
  std::vector<std::string_view> lines_of(std::string_view key) const;
  Look look(sim::BodyId id) const;
  /// The game's choice, or else `usual`.
  Colour colour_of(sim::BodyId id, Colour usual) const;
  Colour colour_of(sim::PlayerId id) const { return colour_of(id, palette::player(id, player)); }
  std::string name_of(sim::PlayerId id) const;
  const sim::Racer* find_racer(sim::PlayerId id) const;
  bool is_race() const { return race.rounds > 0; }
  double seconds() const { return tick / tick_rate; }
};

}  // namespace seamless::play
