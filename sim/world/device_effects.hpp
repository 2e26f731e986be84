#pragma once

#include <cstdint>
#include <span>

#include "sim/character/character.hpp"
#include "sim/world/devices.hpp"
#include "sim/world/free_body_life.hpp"
#include "sim/world/player_life.hpp"

namespace seamless::sim {

/// What devices do to players and things.
class DeviceEffects {
 public:
  DeviceEffects(const Devices& devices, ThingStore& things, Scenery& scenery, FreeBodies& bodies,
                PlayerLife& players, FreeBodyLife& body_life, EventLog& events, int tick_rate)
      : devices_(devices),
        things_(things),
        scenery_(scenery),
        bodies_(bodies),
        players_(players),
        body_life_(body_life),
        events_(events),
        tick_rate_(tick_rate) {}

  /// Wakes a body that appears in wind or on a switch, and would otherwise never notice.
  void wake_if_concerned(BodyId id);
  /// Before a step.
  void blow(std::span<Character> characters);
  /// Whether a hazard that moves or can be switched has met the character in this tick.
  bool hurts(Character& character);
  /// For a device that has just been turned over.
  void follow_turn(std::uint32_t device, std::span<const Character> characters);

 private:
  Vec2 wind_on(const Body& body);
  Vec2 wind_on(Character& character);
  bool is_hit_by_moving_hazard(const Thing& thing, Vec2 start, std::uint32_t index);

  const Devices& devices_;
  ThingStore& things_;
  Scenery& scenery_;
  FreeBodies& bodies_;
  PlayerLife& players_;
  FreeBodyLife& body_life_;
  EventLog& events_;
  int tick_rate_;
};

}  // namespace seamless::sim
