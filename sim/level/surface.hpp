#pragma once

#include <seamless/sim/level.hpp>

namespace seamless::sim {

/// What a surface does to whatever is on it. Both movers and Box2D's contacts ask here.
struct Surface {
  Role role = Role::solid;
  float speed = 0;

  static Surface of(const Piece& piece) { return {piece.role, piece.speed}; }
  static Surface of(const Platform& platform) {
    return {platform.one_way ? Role::one_way : Role::solid};
  }

  /// It holds only what is on top of it.
  bool is_one_way() const { return role == Role::one_way; }
  /// How fast it carries things to the right, along itself.
  float belt_speed() const { return role == Role::conveyor ? speed : 0; }
  /// How fast it throws things off its top.
  float launch_speed() const { return role == Role::bounce ? speed : 0; }
  /// The share of its acceleration that a character has on it.
  float control(const PlayerSettings& player) const {
    return role == Role::ice ? player.ice_control : 1;
  }
  /// Against a free body.
  float friction(const PhysicsSettings& physics) const {
    constexpr float ice_friction = 0.001F;
    return role == Role::ice ? ice_friction : physics.crate_friction;
  }
};

}  // namespace seamless::sim
