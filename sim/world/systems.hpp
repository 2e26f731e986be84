#pragma once

#include <cstddef>

#include <box2d/b2_world.h>

#include "sim/character/characters.hpp"
#include "sim/world/free_body_life.hpp"
#include "sim/world/triggers.hpp"
#include "sim/world/world.hpp"

namespace seamless::sim {

/// The store of things and the systems over it. Each is given what it needs here, and none of them
/// sees this struct.
struct World::Systems {
  Systems(SharedLevel level, const Settings& room_settings, Tick first_tick,
          SharedClasses room_classes);

  static void* operator new(std::size_t size);
  static void operator delete(void* pages);

  /// The order of a tick.
  void step();

  /// First, so that the rest lie together.
  b2World box2d{{0, 0}};
  Settings settings;
  SharedClasses classes;
  FieldTable fields;
  Scenery scenery;
  ThingStore things;
  EventLog events;
  Placement placement;
  Dynamics dynamics;
  Characters characters;
  PlayerLife players;
  FreeBodyLife free_bodies;
  Triggers triggers;

 private:
  void meet_fate(Character& character);
};

}  // namespace seamless::sim
