#include "sim/character/tracer.hpp"

#include <algorithm>
#include <utility>

#include "sim/collision/deflect.hpp"

namespace seamless::sim {
namespace {

constexpr int max_slide_faces = 6;
constexpr int max_walk_faces = 64;

float side_of(float number) { return number < 0 ? -1 : 1; }

/// A face in the way, and how far it comes on in a tick.
struct Limit {
  Vec2 normal;
  float advance = 0;
};

/// How far the corner between two faces moves in a tick. Faces that are nearly parallel leave it
/// undefined, and it is taken to go with the second.
Vec2 corner_motion(const Limit& first, const Limit& second, Vec2 motion_of_second) {
  const float opening = cross(first.normal, second.normal);
  if (std::abs(opening) < least_corner_sine) return motion_of_second;
  return (tangent_of(second.normal) * first.advance - tangent_of(first.normal) * second.advance) *
         (1 / opening);
}

}  // namespace

Tracer::Tracer(Surroundings& around, float nudge, float tick_rate)
    : around_(around), nudge_(std::max(nudge, seam_height_m)), tick_rate_(tick_rate) {}

float Tracer::unstick() {
  // Deepest first, so that a floor lifts the box before the side of its next tile is considered.
  for (int attempt = 0; attempt < 4; ++attempt) {
    const Hit inside = around_.deepest(position);
    if (!inside) return 0;
    const Vec2 way_out = inside.normal * -inside.distance;
    const Hit hit = around_.sweep(position, way_out);
    position += way_out * (hit ? hit.distance : 1);
    if (hit) break;
  }
  return -around_.deepest(position).distance;
}

void Tracer::slide(Vec2 move, Vec2& velocity) {
  Limit previous;
  for (int face = 0; face < max_slide_faces; ++face) {
    const Hit hit = around_.sweep(position, move, around_.time_left);
    position += move * (hit ? hit.distance : 1);
    if (!hit) break;
    move = move * (1 - hit.distance);
    around_.time_left *= 1 - hit.distance;
    if (get_round(hit, move, velocity)) continue;

    const Obstacle& obstacle = *hit.obstacle;
    const Limit limit{hit.normal, dot(obstacle.motion, hit.normal)};
    meet(hit.normal, obstacle.motion * tick_rate_, obstacle.pushable, velocity);
    move =
        deflect(move, hit.normal, limit.advance * around_.time_left, around_.walkable(hit.normal));

    const float back_into_previous =
        previous.advance * around_.time_left - dot(move, previous.normal);
    if (hit.distance == 0 && back_into_previous > rounding_m / 100) {
      // In a corner, the only way is the corner's own. Faces that close like a vice leave none.
      bumps.wedged =
          previous.normal.y + limit.normal.y > 0 && limit.normal.y >= 0 && previous.normal.y >= 0;
      const bool is_vice = std::abs(cross(previous.normal, limit.normal)) < least_corner_sine;
      if (is_vice && !bumps.wedged) break;
      const Vec2 corner = corner_motion(previous, limit, obstacle.motion);
      move = corner * around_.time_left;
      if (obstacle.pushable == no_body) velocity = corner * tick_rate_;
    }
    previous = limit;
  }
  around_.time_left = 0;
}

void Tracer::meet(Vec2 normal, Vec2 face_velocity, BodyId pushable, Vec2& velocity) {
  if (around_.walkable(normal)) {
    bumps.ground = true;
    velocity.y = face_velocity.y;
    return;
  }
  bumps.steep = bumps.steep || normal.y > 0;
  if (pushable == no_body) {
    bumps.wall = bumps.wall || std::abs(normal.x) > head_on_normal;
    velocity = deflect(velocity, normal, dot(face_velocity, normal), false);
  } else if (std::abs(normal.y) < wall_normal_y) {
    bumps.body = pushable;
  }
}

Hit Tracer::walk(Hit ground, float distance) {
  const float side = side_of(distance);
  float left = std::abs(distance);
  for (int face = 0; face < max_walk_faces && ground && left > 0; ++face) {
    const Vec2 direction = tangent_of(ground.normal) * side;
    const float stride =
        std::min(left, around_.face_length(ground, position, direction) + rounding_m);
    const Hit hit = around_.sweep(position, direction * stride);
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
      Vec2 unused;
      meet(hit.normal, {}, hit.obstacle->pushable, unused);
      bumps.wall = hit.obstacle->pushable == no_body;
      left = 0;
    }
    ground = settle(seam_height_m, seam_height_m);
    if (!ground) ground = settle(nudge_, seam_height_m);
  }
  if (!ground && left > 0) {
    Vec2 unused;
    slide({side * left, 0}, unused);
    ground = settle(graze_m, graze_m);
  }
  return ground;
}

bool Tracer::get_round(const Hit& hit, Vec2& move, Vec2& velocity) {
  if (hit.normal.y < -head_on_normal) {
    return velocity.y > 0 && slip_past(*hit.obstacle, {0, foothold_m});
  }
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
bool Tracer::step_up(float side, float rise) {
  Vec2 up{0, rise - 1.25F * graze_m};
  if (const Hit ceiling = around_.sweep(position, up)) up = up * ceiling.distance;
  const Vec2 forwards{side * foothold_m, 0};
  if (around_.sweep(position + up, forwards)) return false;
  const Vec2 above = position + up + forwards;
  const Hit landing = around_.sweep(above, -up);
  if (!landing || !around_.walkable(landing.normal)) return false;
  position = above - up * landing.distance;
  return true;
}

/// Moves to the nearer side of `corner`, if that is within a nudge and the way onwards is clear.
bool Tracer::slip_past(const Obstacle& corner, Vec2 onwards) {
  const float x = position.x + corner.motion.x * around_.time_left;
  const float to_left = corner.left() - x;
  const float to_right = corner.right() - x;
  const Vec2 aside{-to_left < to_right ? to_left : to_right, 0};
  if (std::abs(aside.x) >= nudge_ || around_.sweep(position, aside) ||
      around_.sweep(position + aside, onwards)) {
    return false;
  }
  position += aside;
  return true;
}

void Tracer::line_up_with_opening(float distance) {
  const bool blocked = std::exchange(around_.one_ways_block, false);
  const Vec2 down{0, -distance};
  if (const Hit rim = around_.sweep(position, down)) {
    slip_past(*rim.obstacle, down - Vec2{0, foothold_m});
  }
  around_.one_ways_block = blocked;
}

bool Tracer::drop() {
  around_.one_ways_block = false;
  const bool blocked = static_cast<bool>(around_.sweep(position, {0, -drop_m}));
  around_.one_ways_block = true;
  if (!blocked) position.y -= drop_m;
  return !blocked;
}

Hit Tracer::settle(float reach, float one_way_depth) {
  const Hit ground = around_.ground(position, reach, one_way_depth);
  if (!ground) return ground;
  const Vec2 move{0, -ground.distance};
  // Further down than a seam, a slope that is too steep to be ground may be in the way.
  const bool may_be_blocked = move.y > rounding_m || move.y < -seam_height_m;
  const Hit blocker = may_be_blocked ? around_.sweep(position, move) : Hit{};
  if (blocker && move.y < 0 && !around_.walkable(blocker.normal)) return {};
  position += move * (blocker ? blocker.distance : 1);
  return ground;
}

bool Tracer::touches_wall(float side) const {
  const Hit hit = around_.sweep(position, {side * seam_height_m, 0});
  return hit && hit.obstacle->kind != Obstacle::Kind::body &&
         std::abs(hit.normal.y) < wall_normal_y;
}

bool Tracer::touches_ladder(Vec2 offset) const {
  const auto holds = [&](const Obstacle& ladder) {
    return ladder.depth(position + offset) > graze_m;
  };
  return std::ranges::any_of(around_.ladders, holds);
}

bool Tracer::is_above_ladder(float distance) const {
  return touches_ladder({0, -2 * around_.half_size.y - distance});
}

}  // namespace seamless::sim
