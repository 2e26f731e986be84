#include "sim/collision/surroundings.hpp"

#include <algorithm>
#include <tuple>

namespace seamless::sim {
namespace {

float distance_beside(const Obstacle& obstacle, Vec2 point) {
  return std::abs((obstacle.left() + obstacle.right()) / 2 - point.x) -
         (obstacle.right() - obstacle.left()) / 2;
}

/// Of flush surfaces, the least of these says what the ground is like: the one under the middle of
/// the feet, and of several there, the one that does most. How wide a piece is has no say, so that
/// merging tiles has none.
auto claim_of(const Obstacle& obstacle, float beside, float half_width) {
  const Surface& surface = obstacle.surface;
  const int rank = surface.is_one_way() ? -1 : static_cast<int>(surface.role);
  return std::tuple(std::max(beside, -half_width), -rank, -surface.speed);
}

/// The face straight below `point`, whether or not the point is within the obstacle's width.
Hit top_of(const Obstacle& obstacle, Vec2 point) {
  Hit top{&obstacle, {0, 1}, obstacle.faces()[0].distance(point)};
  for (const Face& face : obstacle.faces().subspan(4)) {
    if (face.normal.y <= 0) continue;
    const float height = face.distance(point) / face.normal.y;
    if (height > top.distance) top = {&obstacle, face.normal, height};
  }
  return top;
}

}  // namespace

Hit Surroundings::sweep(Vec2 from, Vec2 move, float duration) const {
  Hit first;
  float first_entry = infinity;
  for (const Obstacle& obstacle : obstacles) {
    const bool one_way = obstacle.surface.is_one_way();
    if (one_way && !one_ways_block) continue;
    const Vec2 start = seen_by(obstacle, from);
    const Vec2 relative = move - obstacle.motion * duration;
    // The inset shape says which face is met, and the true shape says when.
    const Crossing crossing = obstacle.cross(start, relative, graze_m);
    if (!crossing.exists() || crossing.leave <= 0 || crossing.abreast > 1) continue;
    if (crossing.enter >= first_entry || crossing.face == nullptr) continue;

    const bool inside = crossing.enter < 0;
    const Face& face = inside ? obstacle.nearest_face(start) : *crossing.face;
    if (one_way && (inside || !walkable(face.normal))) continue;
    const float closing = -dot(face.normal, relative);
    if (closing <= parallel_angle * (std::abs(relative.x) + std::abs(relative.y))) continue;
    const float time = face.distance(start) / closing;
    if (time > 1) continue;
    first = {&obstacle, face.normal, std::max(time, 0.0F)};
    first_entry = crossing.enter;
  }
  return first;
}

Hit Surroundings::ground(Vec2 point, float reach, float one_way_depth) const {
  Hit best;
  float best_beside = 0;
  for (const Obstacle& obstacle : obstacles) {
    const bool one_way = obstacle.surface.is_one_way();
    const Vec2 local = seen_by(obstacle, point);
    const float beside = distance_beside(obstacle, local);
    if (beside > -rounding_m / 2 || (one_way && !one_ways_block)) continue;
    Hit top = top_of(obstacle, local);
    if (top.distance > reach || top.distance < -(one_way ? one_way_depth : seam_height_m)) continue;
    // A level top may be that of a tile in a wall, and so takes more than a graze.
    if (!walkable(top.normal) || (top.normal.x == 0 && beside > -graze_m)) continue;

    const bool flush =
        best && best.normal == top.normal && std::abs(best.distance - top.distance) < graze_m / 2;
    const float highest = best ? std::min(best.distance, top.distance) : top.distance;
    if (flush ? claim_of(obstacle, beside, half_size.x) <
                    claim_of(*best.obstacle, best_beside, half_size.x)
              : top.distance == highest) {
      best = top;
      best_beside = beside;
    }
    best.distance = highest;
  }
  return best;
}

Hit Surroundings::deepest(Vec2 point) const {
  Hit deepest{.distance = -rounding_m};
  for (const Obstacle& obstacle : obstacles) {
    if (obstacle.surface.is_one_way() || obstacle.kind == Obstacle::Kind::body) continue;
    const Vec2 local = seen_by(obstacle, point);
    const Face& face = obstacle.nearest_face(local);
    const float distance = face.distance(local);
    if (distance < deepest.distance) deepest = {&obstacle, face.normal, distance};
  }
  return deepest;
}

float Surroundings::face_length(const Hit& face, Vec2 point, Vec2 direction) const {
  const Vec2 local = seen_by(*face.obstacle, point);
  float nearest_end = infinity;
  for (const Face& other : face.obstacle->faces()) {
    const float rate = dot(other.normal, direction);
    if (rate > parallel_angle) nearest_end = std::min(nearest_end, -other.distance(local) / rate);
  }
  return std::max(nearest_end, 0.0F);
}

float Surroundings::way_out(Vec2 from, Vec2 direction, float limit) const {
  float distance = 0;
  for (bool moved = true; moved;) {
    moved = false;
    for (const Obstacle& obstacle : obstacles) {
      if (obstacle.surface.is_one_way()) continue;
      const Crossing inner = obstacle.cross(from, direction, graze_m);
      if (inner.enter >= distance || inner.leave <= distance) continue;
      distance = obstacle.cross(from, direction, 0).leave;
      if (distance > limit) return infinity;
      moved = true;
    }
  }
  return distance;
}

}  // namespace seamless::sim
