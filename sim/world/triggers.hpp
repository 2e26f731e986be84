#pragma once

#include <span>

#include "sim/character/character.hpp"
#include "sim/world/player_life.hpp"

namespace seamless::sim {

/// What players set off by moving. Whole moves are swept, so nothing is too thin to notice, and
/// "entering" is read from where the move began, so nothing has to be remembered.
class Triggers {
 public:
  Triggers(ThingStore& things, Scenery& scenery, const FreeBodies& bodies, PlayerLife& life,
           EventLog& events)
      : things_(things), scenery_(scenery), bodies_(bodies), life_(life), events_(events) {}

  /// Raises `touched` for the pairs of players that met during this tick.
  void notice_touches(std::span<const Character> players);
  /// Acts on the zones that the player entered during this tick, in the order that it met them.
  void notice_zones(Character& character);

 private:
  ThingStore& things_;
  Scenery& scenery_;
  const FreeBodies& bodies_;
  PlayerLife& life_;
  EventLog& events_;
};

}  // namespace seamless::sim
