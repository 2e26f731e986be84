// What passes between a character's mover and Box2D.
#pragma once

#include <cstdint>

#include <seamless/sim/types.hpp>

#include "sim/core/tolerances.hpp"

namespace seamless::sim {

/// By area. `physics.crate_density` is relative to it.
constexpr float character_density = 1;

/// How a character's Box2D body is to move in the coming step.
struct Drive {
  Vec2 start;
  Vec2 velocity;
  /// Two players collide only if each has the other's bit here.
  std::uint64_t partners = 0;
  /// The normal of what it stands on. Zero in the air.
  Vec2 ground_normal;
  /// Along that ground, to the right.
  float ground_speed = 0;
  float least_ground_normal_y = floor_normal_y;
  /// Its feet grip the slopes that it meets, rather than slide on them.
  bool grips = false;
  bool ignores_one_ways = false;
  /// It is a bullet to Box2D, and so does not sink into a body that it hits during the step.
  bool is_bullet = false;
  /// It may run into something during the step, which takes continuous collision.
  bool may_hit = false;
  /// It comes down on a body that gives way during the step.
  bool lands_on_body = false;
};

/// Something that a character's body was in contact with during a step.
struct CharacterContact {
  /// Points at the character.
  Vec2 normal;
  /// Of the other, after the step.
  Vec2 velocity;
  /// Set for a thing that gives way.
  BodyId pushable = no_body;
};

}  // namespace seamless::sim
