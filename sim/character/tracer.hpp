#pragma once

#include "sim/collision/surroundings.hpp"

namespace seamless::sim {

/// Takes a character's box through its surroundings. The controller probes with it, the swept mover
/// traces whole moves, and the rigid mover closes the millimetres that Box2D leaves.
class Tracer {
 public:
  /// What the moves so far ran into.
  struct Bumps {
    bool ground = false;
    /// Something that does not give way stopped it sideways.
    bool wall = false;
    /// A face that points upwards, but is too steep to stand on.
    bool steep = false;
    /// Caught between such faces.
    bool wedged = false;
    /// A body that gives way, met from the side.
    BodyId body = no_body;
  };

  Tracer(Surroundings& around, float nudge, float tick_rate);

  const Surroundings& around() const { return around_; }
  /// The highest step that is walked up or down.
  float nudge() const { return nudge_; }

  /// Moves out of the terrain and platforms that it is in, and returns how deep it still is.
  float unstick();
  /// Moves for the rest of the tick, sliding along what it meets and taking that out of `velocity`.
  void slide(Vec2 move, Vec2& velocity);
  /// Follows the ground, to the right if `distance` is positive. Returns the ground where it ends.
  Hit walk(Hit ground, float distance);
  /// Puts the feet on the ground, if there is any within `reach`.
  Hit settle(float reach, float one_way_depth);
  /// Goes down by `drop_m`, through one-ways, if nothing else is in the way.
  bool drop();
  /// Moves aside into an opening up to `distance` below, if it misses that by less than a nudge.
  void line_up_with_opening(float distance);
  /// Gets round the ceiling corner or ledge in `hit` if it is missed by less than a nudge, and
  /// changes what is left of the move to suit.
  bool get_round(const Hit& hit, Vec2& move, Vec2& velocity);
  /// Notes a face that it has run into, and takes out of `velocity` what that face stops.
  void meet(Vec2 normal, Vec2 face_velocity, BodyId pushable, Vec2& velocity);
  void let_one_ways_block(bool block) { around_.one_ways_block = block; }

  /// Whether a wall is right beside it, on the right if `side` is 1 and on the left if -1.
  bool touches_wall(float side) const;
  bool touches_ladder(Vec2 offset = {}) const;
  /// Whether a ladder goes on further than `distance` below the feet.
  bool is_above_ladder(float distance = drop_m) const;

  /// From the point that the surroundings were gathered round.
  Vec2 position;
  Bumps bumps;

 private:
  bool step_up(float side, float rise);
  bool slip_past(const Obstacle& corner, Vec2 onwards);

  Surroundings& around_;
  float nudge_;
  float tick_rate_;
};

}  // namespace seamless::sim
