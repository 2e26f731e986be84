#pragma once

#include "sim/collision/surroundings.hpp"

namespace seamless::sim {

/// To the right, along a surface.
inline Vec2 tangent_of(Vec2 normal) { return {normal.y, -normal.x}; }

/// Takes a player's box through its surroundings for one tick.
class Mover {
 public:
  /// What the moves so far ran into.
  struct Bumps {
    bool ground = false;
    /// Something that does not give way stopped it sideways.
    bool wall = false;
    /// Caught between slopes too steep to stand on.
    bool wedged = false;
    BodyId body = no_body;
  };

  Mover(Surroundings& around, float nudge, float tick_rate)
      : around_(around), nudge_(std::max(nudge, seam_height_m)), tick_rate_(tick_rate) {}

  /// Moves out of the terrain and platforms that it is in, and returns how deep it still is.
  float unstick();
  /// Moves for the rest of the tick, sliding along what it meets and taking that out of `velocity`.
  void slide(Vec2 move, Vec2& velocity);
  /// Follows the ground, to the right if `distance` is positive. Returns the ground where it ends.
  Touch walk(Touch ground, float distance);
  /// Goes down by `distance`, through one-ways, if nothing else is in the way.
  bool drop(float distance);
  /// Puts the feet on the ground, if there is any within `reach`.
  Touch settle(float reach, float one_way_depth);
  /// Whether a wall is right beside it, on the right if `side` is 1 and on the left if -1.
  bool touches_wall(float side) const;
  bool touches_ladder(Vec2 offset = {}) const;

  /// From where the tick began.
  Vec2 position;
  Bumps bumps;

 private:
  /// A face in the way, and how fast it comes on, in metres a tick.
  struct Limit {
    Vec2 normal;
    float advance = 0;
  };

  Vec2 deflect(Vec2 vector, const Limit& limit, float scale) const;
  bool get_round(const Touch& hit, Vec2& move, Vec2& velocity);
  bool step_up(float side, float rise);
  bool slip_past_ceiling(const Obstacle& ceiling);
  void note(const Touch& hit);

  Surroundings& around_;
  float nudge_;
  float tick_rate_;
};

}  // namespace seamless::sim
