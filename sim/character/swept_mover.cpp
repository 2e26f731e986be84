#include <algorithm>

#include "sim/character/conclusion.hpp"
#include "sim/character/mover.hpp"

namespace seamless::sim {
namespace {

/// Takes on the change that Box2D's contacts made to the velocity.
void adopt(Vec2 change, Thing& thing, const Hit& ground) {
  const Vec2 tangent = tangent_of(ground.normal);
  thing.velocity += ground ? tangent * dot(change, tangent) : change;
}

/// A push into a steep face slides up it, and so covers little of the way. That would let a falling
/// character sink into whatever pushed. This is the rest of the way, but no further than it fell.
Vec2 way_out_of_wedge(Vec2 push, Vec2 slid, Vec2 fall) {
  const float covered = dot(slid, push);
  if (covered <= 0 || slid.y <= 0 || fall.y >= -slid.y) return {};
  return slid * (std::min(dot(push, push) / covered, -fall.y / slid.y) - 1);
}

}  // namespace

void SweptMover::plan(Thing& thing, Character& character, Tracer& tracer, Hit ground) {
  Turn& turn = character.turn;
  const Intent& intent = turn.intent;
  if (intent.gait == Intent::Gait::still) return;

  Outcome outcome{.velocity = intent.velocity, .speed = intent.speed, .from = tracer.position};
  tracer.let_one_ways_block(intent.gait != Intent::Gait::climb || !intent.ignores_one_ways);
  tracer.slide(intent.move, outcome.velocity);
  tracer.let_one_ways_block(true);
  if (intent.gait == Intent::Gait::walk) {
    if (tracer.position != outcome.from || intent.move != Vec2{}) {
      ground = tracer.settle(seam_height_m, seam_height_m);
    }
    tracer.bumps = {};
    outcome.ground = tracer.walk(ground, intent.distance);
  }
  ground = conclude(thing, character, tracer, outcome, tick_rate_);
  turn.move = tracer.position;
  if (ground) {
    const Vec2 centre = thing.position + turn.move - ground.obstacle->motion;
    turn.footing = footing_on(ground, things_, centre, thing.size);
  }
}

void SweptMover::hand_over(const Thing& thing, Character& character) {
  Turn& turn = character.turn;
  weights_.press(character);
  if (!turn.neighbours.pressed) return;
  turn.drive_velocity = turn.move * tick_rate_;
  dynamics_.drive(thing, {.start = thing.position,
                          .velocity = turn.drive_velocity,
                          .partners = turn.neighbours.partners,
                          .least_ground_normal_y = character.least_ground_normal_y,
                          .ignores_one_ways = turn.intent.ignores_one_ways,
                          // Otherwise it would run on into a crate that a wall has just stopped.
                          .is_bullet = length(turn.move) > 2 * slop_m});
}

// The plan, and not Box2D's sum of it, so that a client arrives at the same bits.
Vec2 SweptMover::arrival(const Character& character) const {
  return character.turn.start + character.turn.move;
}

// Moves the character by what other bodies did differently from the plan. That too is swept, so
// that no crowd can force it into a wall.
void SweptMover::finish(Thing& thing, Character& character) {
  const Turn& turn = character.turn;
  const bool pressed = turn.neighbours.pressed;
  if (!pressed && turn.footing.carrier == no_body) return;
  const Vec2 correction = pressed ? dynamics_.driven(thing.id).position - thing.position
                                  : surprise_of(turn.footing, things_[turn.footing.carrier]);
  if (!pressed && length(correction) < rounding_m / 10) return;
  if (!pressed && correction.y < -seam_height_m && thing.velocity.y > 0) {
    // What was lifting it has stopped short, and so throws it.
    set_flag(thing, body_flag::grounded, false);
    return;
  }

  thing.position += correction;
  const float retreat = thing.has(body_flag::grounded) ? 0 : length(turn.move);
  gatherer_.gather(character, length(correction) + retreat, Moment::tick_end);
  Tracer tracer(gatherer_.around(), 0, tick_rate_);
  tracer.position = -correction;
  Vec2 unused;
  tracer.slide(correction, unused);
  const bool stood = thing.has(body_flag::grounded);
  if (!stood && tracer.bumps.steep) {
    tracer.slide(way_out_of_wedge(correction, tracer.position + correction, turn.move), unused);
  }
  const Hit ground = stood ? tracer.settle(seam_height_m, seam_height_m) : Hit{};
  tracer.unstick();
  thing.position += tracer.position;
  if (pressed) adopt(dynamics_.driven(thing.id).velocity - turn.drive_velocity, thing, ground);
  set_flag(thing, body_flag::grounded, static_cast<bool>(ground));
}

}  // namespace seamless::sim
