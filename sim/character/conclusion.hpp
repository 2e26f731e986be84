// What a move means for a character, whichever mover has made it.
#pragma once

#include "sim/character/character.hpp"
#include "sim/character/tracer.hpp"

namespace seamless::sim {

/// How a mover fared with an Intent. The tracer has where it ended, and what it ran into.
struct Outcome {
  /// The intent's two, less what stopped it.
  Vec2 velocity;
  float speed = 0;
  /// For a walk, the ground where it ended.
  Hit ground;
  /// Where the tracer was as the move began.
  Vec2 from;
};

/// Lands the character, or stops it at a wall or on a spring, and updates all of its state but the
/// position. Returns the ground that it ends on.
Hit conclude(Thing& thing, Character& character, Tracer& tracer, const Outcome& outcome,
             float tick_rate);

/// The last word on a tick, once nothing will move the character any more. Whatever has kept it
/// from falling lets it jump, and keeps its speed from building.
void end_turn(Thing& thing, const Character& character, const Settings& settings);

}  // namespace seamless::sim
