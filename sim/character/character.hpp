// What the character system keeps for each thing that it controls.
#pragma once

#include <cstdint>

#include <seamless/sim/settings.hpp>

#include "sim/character/vicinity.hpp"

namespace seamless::sim {

/// What the controller asks of a mover for one tick.
struct Intent {
  enum class Gait : std::uint8_t { still, walk, fly, climb, hover };

  Gait gait = Gait::still;
  /// When it walks, these two are the ground's. Otherwise they are its own if nothing is in the
  /// way, with the velocity as the tick ends.
  Vec2 move;
  Vec2 velocity;

  // For walking, all along the ground and to the right.
  Vec2 ground_normal;
  float distance = 0;
  /// As the tick ends, not counting the belt.
  float speed = 0;
  float belt_speed = 0;

  bool ignores_one_ways = false;
  bool dashes = false;
};

/// The other bodies that a character touches as a tick starts.
struct Neighbours {
  /// One of them pushes against it, or it against one of them.
  bool pressed = false;
  /// A bit for each player that it may collide with in Box2D.
  std::uint64_t partners = 0;
  /// The nearest that it presses on to its left, and to its right.
  BodyId left = no_body;
  BodyId right = no_body;
  /// It is deep inside other players, and the way out is to the right if `way_apart` is positive.
  bool tangled = false;
  float way_apart = 0;
  /// How far it has to go to the right for the rest of the crowd to have room.
  float way_to_place = 0;
};

/// Where a character stands on a thing that gives way.
struct Footing {
  BodyId carrier = no_body;
  Vec2 point;
  /// The carrier's pose as the tick starts, and how far the point is expected to move.
  Vec2 carrier_position;
  float carrier_angle = 0;
  Vec2 expected_move;
};

/// How one tick goes for a character.
struct Turn {
  Vec2 start;
  Intent intent;
  Neighbours neighbours;
  /// How far it is expected to move, which is how far whoever stands on it is carried.
  Vec2 move;
  /// What it was handed to Box2D with, if it was.
  Vec2 drive_start;
  Vec2 drive_velocity;
  /// Something is in the way, so Box2D's step has to look for the time of impact.
  bool may_hit = false;
  bool lands_on_body = false;
  Footing footing;
  /// It ran into something that could hold it up without being ground.
  bool may_be_held = false;
  bool crushed = false;
  /// The player that its dash hit.
  BodyId struck = no_body;
};

struct Character {
  BodyId id = no_body;
  Buttons buttons = 0;
  std::int8_t stick_x = 0;
  float least_ground_normal_y = 0;
  /// Where it is as the tick starts, in m/s².
  Vec2 wind;
  Turn turn;
  Vicinity vicinity;
  PlayerSettings settings;
};

}  // namespace seamless::sim
