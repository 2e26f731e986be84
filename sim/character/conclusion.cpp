#include "sim/character/conclusion.hpp"

#include <algorithm>
#include <cmath>

#include "sim/character/controller_state.hpp"

namespace seamless::sim {
namespace {

bool is_spring(const Hit& ground) { return ground && ground.obstacle->surface.launch_speed() > 0; }

/// A spring that is narrower than a stride would be stepped over, so a move ends on the first whose
/// middle it has passed.
Hit stop_on_spring(Tracer& tracer, Vec2 from, Hit ground) {
  if (!ground || is_spring(ground)) return ground;
  const Vec2 to = tracer.position;
  for (const Obstacle& obstacle : tracer.around().obstacles) {
    if (obstacle.surface.launch_speed() <= 0) continue;
    const float middle = (obstacle.left() + obstacle.right()) / 2;
    if ((middle - from.x) * (middle - tracer.position.x) >= 0) continue;
    const Vec2 tangent = tangent_of(ground.normal);
    const Vec2 place = to + tangent * ((middle - to.x) / tangent.x);
    const Hit spring = tracer.around().ground(place, seam_height_m, seam_height_m);
    if (spring.obstacle != &obstacle || tracer.around().sweep(to, place - to)) continue;
    tracer.position = place;
    ground = spring;
  }
  return ground;
}

void stand(Thing& thing, ControllerState& state, Vec2 base, Vec2 relative) {
  state.set_base_velocity(base);
  state.set(ControllerState::jumping, false);
  thing.velocity = state.base_velocity() + relative;
}

Hit end_walk(Thing& thing, ControllerState& state, const Intent& intent, Tracer& tracer,
             const Outcome& outcome) {
  const Hit ground = stop_on_spring(tracer, outcome.from, outcome.ground);
  const Vec2 tangent = ground ? tangent_of(ground.normal) : Vec2{1, 0};
  const float speed = tracer.bumps.wall ? -intent.belt_speed : outcome.speed;
  stand(thing, state, outcome.velocity + tangent * intent.belt_speed, tangent * speed);
  return ground;
}

Hit end_flight(Thing& thing, ControllerState& state, Tracer& tracer, Vec2 from, float tick_rate) {
  if (tracer.bumps.wall) state.set_base_velocity({0, state.base_velocity().y});
  if (tracer.bumps.wedged) state.set_base_velocity({});
  if (!tracer.bumps.ground) return {};
  const Hit ground = stop_on_spring(tracer, from, tracer.settle(seam_height_m, graze_m));
  if (!ground) return ground;
  const Obstacle& floor = *ground.obstacle;
  const Vec2 tangent = tangent_of(ground.normal);
  const float speed = thing.velocity.x - state.base_velocity().x;
  stand(thing, state, floor.motion * tick_rate + tangent * floor.surface.belt_speed(),
        tangent * speed);
  set_flag(thing, body_flag::wall_sliding, false);
  return ground;
}

Hit end_climb(Thing& thing, const Intent& intent, Tracer& tracer) {
  Hit ground;
  if (thing.velocity.y > 0 && !tracer.touches_ladder()) {
    ground = tracer.settle(intent.move.y + drop_m, seam_height_m);
  } else if (tracer.bumps.ground) {
    ground = tracer.settle(seam_height_m, intent.ignores_one_ways ? 0 : graze_m);
  }
  if (!ground) return ground;
  thing.velocity.y = 0;
  set_flag(thing, body_flag::climbing, false);
  return ground;
}

bool has_fall_stopped(float wanted_rise, float rise) {
  // Sliding down the gentlest slope that is not ground still covers more of a fall than this.
  constexpr float held_share = 0.01F;
  return wanted_rise < -rounding_m && rise > held_share * wanted_rise - rounding_m / 2;
}

/// Between crates and steep faces a character may tremble or creep, so that no one tick shows it to
/// be held. It is, once it has kept its height for longer than any fall or slide would let it.
bool has_hung(ControllerState& state, bool flies, bool touches, float rise,
              const Settings& settings) {
  constexpr float units_per_m = 4096;
  constexpr float leeway_m = 0.03F;
  const float risen = std::round(state.hanging_rise + rise * units_per_m);
  const bool goes_on = flies && (touches || state.hanging_ticks > 0);
  if (!goes_on || std::abs(risen) > leeway_m * units_per_m) {
    state.hanging_ticks = state.hanging_rise = 0;
    return false;
  }
  // Enough to go up through twice the leeway and down again, at a quarter of gravity.
  const float seconds = 8 * std::sqrt(leeway_m / std::max(settings.physics.gravity, 1.0F));
  const int needed = std::min(ticks_in(seconds, settings.tick_rate), 127);
  const bool starts_over = ++state.hanging_ticks == 2 * needed;
  if (starts_over) state.hanging_ticks = needed;
  state.hanging_rise = static_cast<std::int8_t>(starts_over ? 0 : risen);
  return state.hanging_ticks >= needed;
}

}  // namespace

Hit conclude(Thing& thing, Character& character, Tracer& tracer, const Outcome& outcome,
             float tick_rate) {
  Turn& turn = character.turn;
  const Tracer::Bumps& bumps = tracer.bumps;
  ControllerState state = ControllerState::of(thing);
  Hit ground;
  thing.velocity = outcome.velocity;
  if (turn.intent.gait == Intent::Gait::walk) {
    ground = end_walk(thing, state, turn.intent, tracer, outcome);
  } else if (turn.intent.gait == Intent::Gait::fly) {
    if (bumps.ground || bumps.wedged) state.allow_jump(character.settings, tick_rate);
    ground = end_flight(thing, state, tracer, outcome.from, tick_rate);
  } else if (turn.intent.gait == Intent::Gait::climb) {
    ground = end_climb(thing, turn.intent, tracer);
  }
  set_flag(thing, body_flag::grounded, static_cast<bool>(ground));
  if (bumps.wall) state.dash_ticks = 0;
  state.store(thing);

  turn.crushed = tracer.unstick() > crush_depth_m;
  turn.may_be_held = bumps.steep || bumps.body != no_body || turn.neighbours.pressed;
  if (turn.intent.dashes) {
    const Neighbours& neighbours = turn.neighbours;
    const BodyId ahead = thing.has(body_flag::facing_left) ? neighbours.left : neighbours.right;
    turn.struck = bumps.body < max_players ? bumps.body : ahead;
  }
  return ground;
}

void end_turn(Thing& thing, const Character& character, const Settings& settings) {
  const Turn& turn = character.turn;
  const Vec2 moved = thing.position - turn.start;
  ControllerState state = ControllerState::of(thing);
  const bool flies = turn.intent.gait == Intent::Gait::fly && !thing.has(body_flag::grounded);
  const bool touches = turn.may_be_held || moved.y > turn.intent.move.y + rounding_m;
  const bool hangs = has_hung(state, flies, touches, moved.y, settings);
  if (hangs || (flies && turn.may_be_held && has_fall_stopped(turn.intent.move.y, moved.y))) {
    state.allow_jump(character.settings, settings.tick_rate);
    // One is taken off below, and even with no coyote time the next tick must allow a jump.
    state.coyote_ticks = std::max<std::uint8_t>(state.coyote_ticks, 2);
    state.set_base_velocity({});
    thing.velocity.y = hangs ? 0 : std::max(thing.velocity.y, 0.0F);
    if (hangs || std::abs(moved.x) < rounding_m) thing.velocity.x = 0;
  }
  state.count_down();
  state.store(thing);
}

}  // namespace seamless::sim
