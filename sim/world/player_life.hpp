#pragma once

#include <optional>

#include "sim/collision/placement.hpp"
#include "sim/core/event_log.hpp"
#include "sim/core/thing.hpp"
#include "sim/world/losses.hpp"

namespace seamless::sim {

/// What happens to a player or a walker other than by moving.
class PlayerLife {
 public:
  PlayerLife(const Level& level, Placement& placement, EventLog& events, Losses& losses)
      : level_(level), placement_(placement), events_(events), losses_(losses) {}

  /// Puts the player at rest on its last checkpoint, or on its spawn.
  void put_on_spawn(Thing& player);
  void respawn(Thing& player);
  /// Respawns a player, or has a walker removed, after `cause`.
  void kill(Thing& player, EventType cause);
  /// Sweeps a short way, and warps any further.
  void teleport(Thing& player, Vec2 position);
  /// Moves the centre without a sweep, and then out of terrain.
  void warp(Thing& player, Vec2 position);
  /// Moves the player out of terrain, or else respawns it, after `cause` if there is one.
  void move_out(Thing& player, std::optional<EventType> cause = std::nullopt);

 private:
  const Level& level_;
  Placement& placement_;
  EventLog& events_;
  Losses& losses_;
};

void push_player(Thing& player, Vec2 velocity_change);
/// Ends a dash that has hit another player, and throws that player back.
void knock_back(Thing& dasher, Thing& victim, float speed, int tick_rate);

}  // namespace seamless::sim
