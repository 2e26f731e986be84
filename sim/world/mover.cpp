#include "sim/world/mover.hpp"

#include <algorithm>

namespace seamless::sim {
namespace {

constexpr int max_slide_faces = 6;
constexpr int max_walk_faces = 64;
/// Far enough past a corner to be more than grazing it.
constexpr float foothold_m = 2 * graze_m;
/// A face whose normal is within this of level is a wall.
constexpr float wall_normal_y = 0.3F;

float side_of(float number) { return number < 0 ? -1 : 1; }

}  // namespace

float Mover::unstick() {
  // Deepest first, so that a floor lifts the box before the side of its next tile is considered.
  for (int attempt = 0; attempt < 4; ++attempt) {
    const Touch inside = around_.deepest(position);
    if (!inside) return 0;
    const Vec2 way_out = inside.normal * -inside.distance;
    const Touch hit = around_.sweep(position, way_out);
    position += way_out * (hit ? hit.distance : 1);
    if (hit) break;
  }
  return -around_.deepest(position).distance;
}

/// Changes a move or a velocity so that it no longer runs into the face.
Vec2 Mover::deflect(Vec2 vector, const Limit& limit, float scale) const {
  const Vec2 normal = limit.normal;
  float excess = limit.advance * scale - dot(vector, normal);
  if (excess <= 0) return vector;
  // Landing on a slope does not start a slide, and running at a steep one does not climb it.
  if (around_.walkable(normal)) return {vector.x, vector.y + excess / normal.y};
  if (normal.y > 0 && vector.x * normal.x < 0) {
    const float sideways = std::min(excess, -vector.x * normal.x);
    vector.x += sideways / normal.x;
    excess -= sideways;
  }
  return vector + normal * excess;
}

void Mover::slide(Vec2 move, Vec2& velocity) {
  Limit previous;
  for (int face = 0; face < max_slide_faces; ++face) {
    const Touch hit = around_.sweep(position, move, around_.time_left);
    position += move * (hit ? hit.distance : 1);
    if (!hit) break;
    move = move * (1 - hit.distance);
    around_.time_left *= 1 - hit.distance;
    if (get_round(hit, move, velocity)) continue;
    note(hit);

    const Limit limit{hit.normal, dot(hit.obstacle->motion, hit.normal)};
    move = deflect(move, limit, around_.time_left);
    if (around_.walkable(hit.normal)) {
      velocity.y = hit.obstacle->motion.y * tick_rate_;
    } else if (hit.obstacle->pushable == no_body) {
      velocity = deflect(velocity, limit, tick_rate_);
    }

    const float back_into_previous =
        previous.advance * around_.time_left - dot(move, previous.normal);
    if (hit.distance == 0 && back_into_previous > 1e-6F) {
      // In a corner, the only way is the corner's own. Faces that close like a vice leave none.
      const float opening = cross(previous.normal, limit.normal);
      if (std::abs(opening) < 0.4F) break;
      const Vec2 corner = (tangent_of(limit.normal) * previous.advance -
                           tangent_of(previous.normal) * limit.advance) *
                          (1 / opening);
      move = corner * around_.time_left;
      if (hit.obstacle->pushable == no_body) velocity = corner * tick_rate_;
      bumps.wedged = previous.normal.y > 0 && limit.normal.y > 0;
    }
    previous = limit;
  }
  around_.time_left = 0;
}

Touch Mover::walk(Touch ground, float distance) {
  const float side = side_of(distance);
  float left = std::abs(distance);
  for (int face = 0; face < max_walk_faces && ground && left > 0; ++face) {
    const Vec2 direction = tangent_of(ground.normal) * side;
    const float stride =
        std::min(left, around_.face_length(ground, position, direction) + rounding_m);
    const Touch hit = around_.sweep(position, direction * stride);
    const float covered = stride * (hit ? hit.distance : 1);
    position += direction * covered;
    left -= covered;
    if (hit && around_.walkable(hit.normal)) {
      ground = hit;
      continue;
    }
    if (hit && step_up(side, nudge_)) {
      left -= foothold_m;
    } else if (hit) {
      note(hit);
      bumps.wall = hit.obstacle->pushable == no_body;
      left = 0;
    }
    ground = settle(seam_height_m, seam_height_m);
  }
  if (!ground && left > 0) {
    Vec2 unused;
    slide({side * left, 0}, unused);
    ground = settle(graze_m, graze_m);
  }
  return ground;
}

bool Mover::get_round(const Touch& hit, Vec2& move, Vec2& velocity) {
  if (hit.normal.y < -0.7F) return velocity.y > 0 && slip_past_ceiling(*hit.obstacle);
  if (around_.walkable(hit.normal) || move.x * hit.normal.x >= 0) return false;
  // One who is rising this fast will clear the ledge anyway, or be back for another try.
  constexpr float rising_m_s = 2;
  const float side = side_of(move.x);
  const bool rising = velocity.y > rising_m_s;
  if (!step_up(side, rising ? seam_height_m : nudge_)) return false;
  move.x = side * std::max(std::abs(move.x) - foothold_m, 0.0F);
  move.y = std::max(move.y, 0.0F);
  velocity.y = std::max(velocity.y, 0.0F);
  bumps.ground = !rising;
  return true;
}

/// Goes up, a little forwards and down again, and stays there if that is on top of something.
bool Mover::step_up(float side, float rise) {
  Vec2 up{0, rise - 1.25F * graze_m};
  if (const Touch ceiling = around_.sweep(position, up)) up = up * ceiling.distance;
  const Vec2 forwards{side * foothold_m, 0};
  if (around_.sweep(position + up, forwards)) return false;
  const Vec2 above = position + up + forwards;
  const Touch landing = around_.sweep(above, -up);
  if (!landing || !around_.walkable(landing.normal)) return false;
  position = above - up * landing.distance;
  return true;
}

bool Mover::slip_past_ceiling(const Obstacle& ceiling) {
  const float x = position.x + ceiling.motion.x * around_.time_left;
  const float to_left = ceiling.left() - x;
  const float to_right = ceiling.right() - x;
  const Vec2 aside{-to_left < to_right ? to_left : to_right, 0};
  if (std::abs(aside.x) >= nudge_ || around_.sweep(position, aside) ||
      around_.sweep(position + aside, {0, foothold_m})) {
    return false;
  }
  position += aside;
  return true;
}

void Mover::note(const Touch& hit) {
  if (around_.walkable(hit.normal)) {
    bumps.ground = true;
  } else if (hit.obstacle->pushable == no_body) {
    bumps.wall = bumps.wall || std::abs(hit.normal.x) > 0.7F;
  } else if (std::abs(hit.normal.y) < wall_normal_y) {
    bumps.body = hit.obstacle->pushable;
  }
}

bool Mover::drop(float distance) {
  around_.one_ways_block = false;
  const bool blocked = static_cast<bool>(around_.sweep(position, {0, -distance}));
  around_.one_ways_block = true;
  if (!blocked) position.y -= distance;
  return !blocked;
}

Touch Mover::settle(float reach, float one_way_depth) {
  const Touch ground = around_.ground(position, reach, one_way_depth);
  if (!ground) return ground;
  const Vec2 move{0, -ground.distance};
  const Touch ceiling = move.y > rounding_m ? around_.sweep(position, move) : Touch{};
  position += move * (ceiling ? ceiling.distance : 1);
  return ground;
}

bool Mover::touches_wall(float side) const {
  const Touch hit = around_.sweep(position, {side * seam_height_m, 0});
  return hit && hit.obstacle->kind != Obstacle::Kind::body &&
         std::abs(hit.normal.y) < wall_normal_y;
}

bool Mover::touches_ladder(Vec2 offset) const {
  const auto holds = [&](const Obstacle& ladder) {
    return ladder.depth(position + offset) > graze_m;
  };
  return std::any_of(around_.ladders.begin(), around_.ladders.end(), holds);
}

}  // namespace seamless::sim
