#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <box2d/b2_world.h>

#include "sim/character/characters.hpp"
#include "sim/world/contacts.hpp"
#include "sim/world/device_effects.hpp"
#include "sim/world/device_triggers.hpp"
#include "sim/world/free_body_life.hpp"
#include "sim/world/schedule.hpp"
#include "sim/world/sensors.hpp"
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
  /// Acts on the devices that the table or the tick has turned over.
  void settle_devices();
  void remove(BodyId id);
  /// For a thing that has appeared, or has moved other than in a step.
  void disturb(BodyId id);

  /// First, so that the rest lie together.
  b2World box2d{{0, 0}};
  Settings settings;
  SharedClasses classes;
  Scenery scenery;
  ThingStore things;
  EventLog events;
  Losses losses;
  Placement placement;
  Dynamics dynamics;
  Characters characters;
  PlayerLife players;
  FreeBodyLife free_bodies;
  Triggers triggers;
  bool has_devices;
  bool has_sensors;
  bool reports_contacts;
  FieldTable fields;
  Schedule schedule;
  /// What the players whom abilities have tuned for one step go back to.
  std::vector<std::pair<PlayerId, PlayerSettings>> lasting_settings;
  /// A plain room never reads this, or what follows.
  Devices devices;
  DeviceTriggers device_triggers;
  DeviceEffects device_effects;
  Sensors sensors;
  Contacts contacts;

 private:
  void meet_fate(Character& character);
  void remove_losses();
};

}  // namespace seamless::sim
