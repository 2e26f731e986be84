#pragma once

#include <span>
#include <vector>

#include "sim/character/mover.hpp"
#include "sim/core/event_log.hpp"

namespace seamless::sim {

/// The system that moves the things which buttons control.
class Characters {
 public:
  Characters(ThingStore& things, Scenery& scenery, Dynamics& dynamics, const Placement& placement,
             EventLog& events, const Settings& settings);

  /// For a thing that is in the store. It starts with the room's settings.
  void add(BodyId id);
  void remove(BodyId id);
  void tune(BodyId id, const PlayerSettings& settings);
  /// For an id that has been added.
  Character& operator[](BodyId id);
  /// Ascending by id.
  std::span<Character> all() { return characters_; }
  std::span<const Character> all() const { return characters_; }

  /// The first of those. The rest are walkers.
  std::span<Character> players();

  /// Has the controller decide for each character, and its mover prepare the move.
  void before_step();
  /// Has each mover take on what Box2D did.
  void after_step();

 private:
  Mover& mover_of(const Character& character);
  void sort_turns();

  ThingStore& things_;
  Dynamics& dynamics_;
  EventLog& events_;
  const Settings& settings_;
  std::vector<Character> characters_;
  /// Places in `characters_`, with one that carries another before it.
  std::vector<std::uint16_t> order_;
  Gatherer gatherer_;
  Weights weights_;
  SweptMover swept_;
  RigidMover rigid_;
};

}  // namespace seamless::sim
