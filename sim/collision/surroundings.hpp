#pragma once

#include <vector>

#include "sim/collision/obstacle.hpp"

namespace seamless::sim {

/// A face of an obstacle, and how far off it is.
struct Hit {
  const Obstacle* obstacle = nullptr;
  Vec2 normal;
  /// From `sweep`, a share of the move. From the others, metres, and negative inside.
  float distance = 0;

  explicit operator bool() const { return obstacle != nullptr; }
};

/// The obstacles within reach of one box during one tick, and the questions asked about them.
class Surroundings {
 public:
  /// The first face that a move meets. It takes `duration`, a share of the tick, during which
  /// the obstacles move too.
  Hit sweep(Vec2 from, Vec2 move, float duration = 0) const;
  /// The highest walkable face from `reach` below the feet to a seam's height above them.
  /// A one-way may be `one_way_depth` above them at most.
  Hit ground(Vec2 point, float reach, float one_way_depth) const;
  /// The terrain or platform that the point is deepest inside, one-ways aside.
  Hit deepest(Vec2 point) const;
  /// How far one can go from `point` on `face` before the face ends.
  float face_length(const Hit& face, Vec2 point, Vec2 direction) const;
  /// How far along a unit `direction` the first free place is, or infinity if beyond `limit`.
  float way_out(Vec2 from, Vec2 direction, float limit) const;

  bool walkable(Vec2 normal) const { return normal.y >= least_ground_normal_y; }

  std::vector<Obstacle> obstacles;
  std::vector<Obstacle> ladders;
  /// Of the box that the obstacles are grown by.
  Vec2 half_size;
  /// The share of the tick that is still to come, which says where moving obstacles are.
  float time_left = 0;
  float least_ground_normal_y = floor_normal_y;
  bool one_ways_block = true;

 private:
  Vec2 seen_by(const Obstacle& obstacle, Vec2 point) const {
    return point + obstacle.motion * time_left;
  }
};

}  // namespace seamless::sim
