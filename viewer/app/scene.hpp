#pragma once

#include <algorithm>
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
  /// Ascending by id. A scene may outlast its source's classes, so each body's outline is read from
  /// `classes`.
  std::vector<sim::Body> bodies;
  std::vector<sim::ThingClass> classes;
  /// What bodies were drawn as or stand for, among the level's objects.
  std::map<sim::BodyId, const sim::LevelObject*> objects;
  /// One for each of the level's.
  std::vector<sim::DeviceState> devices;
  /// How many pickups of each kind the followed player has taken.
  std::map<std::string, std::int64_t> carried;
  sim::InputSettings input;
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
  /// Once `level` and `bodies` are set, takes the rest from a `client::Client` or the like.
  void read_things(const auto& source, sim::PlayerId followed) {
    if (!std::ranges::equal(classes, source.classes()))
      classes.assign(source.classes().begin(), source.classes().end());
    objects.clear();
    for (const sim::Body& body : bodies) {
      if (const sim::LevelObject* object = source.object_of(body.id)) objects[body.id] = object;
    }
    devices.clear();
    carried.clear();
    for (const sim::LevelDevice& device : level->devices) {
      devices.push_back(source.device(devices.size()).value_or(sim::DeviceState{}));
      if (device.role == sim::Role::pickup) carried.try_emplace(device.kind);
    }
    for (auto& [kind, count] : carried) count = source.carried(followed, kind);
  }

  /// A crate's, for a class that the room lacks.
  const sim::ThingClass& class_of(const sim::Body& body) const;
  /// Null unless it is one of the level's own.
  const sim::Crate* drawn_as(const sim::Body& body) const;
  const sim::Body* find_body(sim::BodyId id) const;
  std::string name_of(sim::PlayerId id) const;
  const sim::Racer* find_racer(sim::PlayerId id) const;
  bool is_race() const { return race.rounds > 0; }
  double seconds() const { return tick / tick_rate; }
};

}  // namespace seamless::play
