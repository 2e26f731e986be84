#include "sim/character/controller.hpp"

#include <algorithm>

#include "sim/character/controller_state.hpp"
#include "sim/character/travel.hpp"
#include "sim/core/input.hpp"

namespace seamless::sim {
namespace {

/// How fast players that are inside each other drift apart.
constexpr float untangle_m_s = 3;
/// In a crowd, they also make for their places at the speed that would take this long, up to a
/// brisk walk.
constexpr float spread_s = 0.1F;
constexpr float spread_m_s = 4.5F;
/// Feet on the ground give way to wind by the speed that it would give them in this time.
constexpr float wind_slip_s = 0.2F;

float axis_of(Buttons held, Buttons negative, Buttons positive) {
  return ((held & positive) != 0 ? 1.0F : 0.0F) - ((held & negative) != 0 ? 1.0F : 0.0F);
}

/// From -1 to 1.
float steering_of(const Character& character) {
  if (character.stick_x != 0) return static_cast<float>(character.stick_x) / full_stick;
  return axis_of(character.buttons, button::left, button::right);
}

bool starts_dash(const Character& character, const ControllerState& state) {
  return (character.buttons & ~state.buttons & button::dash) != 0 && character.settings.dash &&
         state.dash_cooldown_ticks == 0;
}

class Controller {
 public:
  Controller(Thing& thing, Character& character, Tracer& tracer, const Settings& settings,
             EventLog& events)
      : thing_(thing),
        tracer_(tracer),
        events_(events),
        intent_(character.turn.intent),
        neighbours_(character.turn.neighbours),
        settings_(character.settings),
        state_(ControllerState::of(thing)),
        held_(character.buttons),
        pressed_(held_ & ~state_.buttons),
        starts_dash_(starts_dash(character, state_)),
        steering_(steering_of(character)),
        wind_(character.wind),
        gravity_(settings.physics.gravity),
        rate_(settings.tick_rate),
        dt_(1 / rate_) {}

  Hit run() {
    if ((pressed_ & button::jump) != 0) state_.jump_buffer_ticks = ticks(settings_.jump_buffer) + 1;
    if (!thing_.has(body_flag::frozen)) choose();
    state_.buttons = held_;
    state_.store(thing_);
    return ground_;
  }

 private:
  float upwards() const { return axis_of(held_, button::down, button::up); }
  int ticks(float seconds) const { return ticks_in(seconds, rate_); }
  int dash_length_ticks() const {
    return static_cast<int>(std::ceil(settings_.dash_time * rate_ - 1e-3F));
  }
  float facing() const { return thing_.has(body_flag::facing_left) ? -1 : 1; }
  bool dashing() const { return state_.dash_ticks > 0; }

  void choose() {
    state_.set(ControllerState::tangled, neighbours_.tangled);
    tracer_.unstick();
    find_ground();
    if (steering_ != 0 && !dashing() && state_.no_steering_ticks == 0) {
      set_flag(thing_, body_flag::facing_left, steering_ < 0);
    }
    set_flag(thing_, body_flag::steering, steering_ != 0);
    set_flag(thing_, body_flag::wall_sliding, false);
    update_dash();
    if (thing_.has(body_flag::passing_through)) {
      hover();
    } else {
      update_grip();
      take_off();
      if (thing_.has(body_flag::climbing)) {
        climb();
      } else if (ground_) {
        walk();
      } else {
        fly();
      }
    }
    intent_.dashes = dash_duration_ > 0;
  }

  /// Also sets `speed_`, the speed along the ground or through the air, relative to the base.
  void find_ground() {
    const Vec2 relative = thing_.velocity - state_.base_velocity();
    const bool was_grounded = thing_.has(body_flag::grounded);
    speed_ = relative.x;
    if (was_grounded && relative.y != 0 && relative.x != 0) {
      speed_ = std::copysign(length(relative), relative.x);
    }
    if (thing_.has(body_flag::climbing) || thing_.has(body_flag::passing_through)) return;
    if (was_grounded) {
      ground_ = tracer_.settle(seam_height_m, seam_height_m);
    } else if (thing_.velocity.y <= 0) {
      ground_ = tracer_.settle(graze_m, graze_m);
    }
    if (ground_) state_.allow_jump(settings_, rate_);
    if (ground_ && was_grounded && is_thrown()) ground_ = {};
  }

  /// Whether a free body that was lifting it has stopped short, as a seesaw does.
  bool is_thrown() const {
    constexpr float least_throw_m_s = 4;
    const Obstacle& floor = *ground_.obstacle;
    return floor.pushable != no_body && floor.pushable >= max_players &&
           state_.base_velocity().y > std::max(floor.motion.y * rate_, 0.0F) + least_throw_m_s;
  }

  void update_dash() {
    if (thing_.has(body_flag::dashing) && !dashing()) {
      speed_ = std::clamp(speed_, -settings_.run_speed, settings_.run_speed);
    }
    if (starts_dash_) {
      if (steering_ != 0) set_flag(thing_, body_flag::facing_left, steering_ < 0);
      state_.dash_ticks = dash_length_ticks();
      state_.dash_cooldown_ticks = state_.dash_ticks + ticks(settings_.dash_cooldown);
      state_.no_steering_ticks = 0;
      state_.set(ControllerState::jumping, false);
      ++thing_.moves.dashes;
      events_.raise(EventType::dash, thing_);
    }
    set_flag(thing_, body_flag::dashing, dashing());
    if (!dashing()) return;
    const float spent = (dash_length_ticks() - state_.dash_ticks) * dt_;
    dash_duration_ = std::clamp(settings_.dash_time - spent, 0.0F, dt_);
    if (dash_duration_ > 0.999F * dt_) dash_duration_ = dt_;
  }

  /// Starts down through the one-way or ladder top underfoot.
  bool drop() {
    const Vec2 before = tracer_.position;
    tracer_.line_up_with_opening(drop_m);
    if (tracer_.around().ground(tracer_.position, seam_height_m, seam_height_m) && tracer_.drop()) {
      return true;
    }
    tracer_.position = before;
    return false;
  }

  void update_grip() {
    bool grips = settings_.climb && !dashing() && !tracer_.around().ladders.empty();
    if (grips && thing_.has(body_flag::climbing)) {
      grips = tracer_.touches_ladder({0, -drop_m});
    } else if (grips && upwards() < 0 && ground_) {
      grips = tracer_.touches_ladder({0, -drop_m}) && tracer_.is_above_ladder() && drop();
    } else if (grips) {
      // One who has just jumped off does not grab it again at once.
      grips =
          upwards() > 0 && tracer_.touches_ladder() && thing_.velocity.y <= settings_.climb_speed;
    }
    set_flag(thing_, body_flag::climbing, grips);
    if (!grips) return;
    ground_ = {};
    state_.set_base_velocity({});
    state_.allow_jump(settings_, rate_);
  }

  void take_off() {
    if (const float speed = ground_ ? ground_.obstacle->surface.launch_speed() : 0; speed > 0) {
      launch(tangent_of(ground_.normal) * speed_ + ground_.normal * speed);
      state_.dash_ticks = 0;
      dash_duration_ = 0;
      ++thing_.moves.bounces;
      events_.raise(EventType::bounce, thing_);
    }
    if (ground_ && wind_.y > gravity_) {
      // The coyote time stays, so that a jump still works as the wind lifts it.
      thing_.velocity.y = std::max(thing_.velocity.y, 0.0F);
      ground_ = {};
    }
    if (state_.jump_buffer_ticks == 0 || dashing()) return;
    const Vec2 base = state_.base_velocity();
    if (ground_ && (held_ & button::down) != 0 && settings_.drop_through && drop()) {
      // It has to fall faster than it could run down the slope, or it would come out on top again.
      const float steepness = std::abs(ground_.normal.x) / ground_.normal.y;
      const float fall_speed = steepness * std::max(std::abs(speed_), settings_.run_speed);
      launch({base.x + speed_, std::min(base.y, 0.0F) - fall_speed});
      intent_.ignores_one_ways = true;
      state_.jump_buffer_ticks = 0;
    } else if (settings_.jump && state_.coyote_ticks > 0) {
      jump({thing_.velocity.x, base.y + settings_.jump_speed});
    } else if (!ground_ && !(settings_.wall_jump && jump_off_wall()) && settings_.jump &&
               state_.air_jumps_made < settings_.air_jumps) {
      ++state_.air_jumps_made;
      jump({thing_.velocity.x, std::max(thing_.velocity.y, settings_.jump_speed)});
    }
  }

  bool jump_off_wall() {
    for (const float side : {facing(), -facing()}) {
      if (!tracer_.touches_wall(side)) continue;
      state_.set_base_velocity({});
      state_.no_steering_ticks = ticks(settings_.wall_jump_time);
      set_flag(thing_, body_flag::facing_left, side > 0);
      jump({-side * settings_.wall_jump_speed, settings_.jump_speed});
      return true;
    }
    return false;
  }

  void launch(Vec2 velocity) {
    thing_.velocity = velocity;
    speed_ = velocity.x - state_.base_velocity().x;
    ground_ = {};
    set_flag(thing_, body_flag::climbing, false);
    state_.coyote_ticks = 0;
    state_.set(ControllerState::jumping, false);
  }

  void jump(Vec2 velocity) {
    launch(velocity);
    state_.jump_buffer_ticks = 0;
    state_.set(ControllerState::jumping, true);
    ++thing_.moves.jumps;
    events_.raise(EventType::jump, thing_);
  }

  float untangling_speed() const {
    if (!neighbours_.tangled) return 0;
    const float apart = std::clamp(neighbours_.way_apart / seam_height_m, -1.0F, 1.0F);
    return std::clamp(apart * untangle_m_s + neighbours_.way_to_place / spread_s, -spread_m_s,
                      spread_m_s);
  }

  /// Running or dashing, with `control` as the share of the acceleration that is available.
  Travel travel_sideways(float control) const {
    Travel travel{speed_};
    if (dash_duration_ > 0) {
      const float speed = facing() * settings_.dash_speed;
      travel = {speed, speed * dash_duration_};
      if (dash_duration_ < dt_) {
        travel.speed = std::clamp(speed, -settings_.run_speed, settings_.run_speed);
      }
    }
    const float rate = state_.no_steering_ticks > 0 ? 0 : settings_.acceleration * control;
    travel.approach(steering_ != 0 ? steering_ * settings_.run_speed : untangling_speed(), rate,
                    dt_ - dash_duration_);
    // Box2D takes from the speed what it takes from the move, so for it the two must agree.
    if (neighbours_.pressed) travel.distance = travel.speed * dt_;
    return travel;
  }

  Travel travel_down() {
    Travel travel{dash_duration_ > 0 ? 0 : thing_.velocity.y};
    float duration = dt_ - dash_duration_;
    if (travel.speed <= 0) state_.set(ControllerState::jumping, false);
    if (state_.has(ControllerState::jumping) && (held_ & button::jump) == 0) {
      const float braking = gravity_ * settings_.jump_release_gravity;
      const float rising = std::min(duration, travel.speed / braking);
      travel.approach(0, braking, rising);
      duration -= rising;
    }
    float limit = settings_.max_fall_speed;
    if (settings_.wall_slide && travel.speed < 0 && steering_ != 0 &&
        tracer_.touches_wall(std::copysign(1.0F, steering_))) {
      limit = std::min(limit, settings_.wall_slide_speed);
      travel.speed = std::max(travel.speed, -limit);
      set_flag(thing_, body_flag::wall_sliding, true);
    }
    const float pull = gravity_ - wind_.y;
    travel.approach(pull >= 0 ? -limit : std::max(limit, travel.speed), std::abs(pull), duration);
    return travel;
  }

  void intend(Intent::Gait gait, Vec2 move, Vec2 velocity) {
    intent_.gait = gait;
    intent_.move = move;
    intent_.velocity = velocity;
  }

  void walk() {
    const Obstacle& floor = *ground_.obstacle;
    const Travel travel = travel_sideways(floor.surface.control(settings_));
    intend(Intent::Gait::walk, floor.motion, floor.motion * rate_);
    intent_.ground_normal = ground_.normal;
    intent_.belt_speed = floor.surface.belt_speed() + wind_.x * wind_slip_s;
    intent_.distance = travel.distance + intent_.belt_speed * dt_;
    intent_.speed = travel.speed;
  }

  /// In the air, wind adds to the drift that the character steers relative to.
  void drift_with_wind() {
    const Vec2 base = state_.base_velocity();
    const float limit = std::max(settings_.max_fall_speed, std::abs(base.x));
    state_.set_base_velocity({std::clamp(base.x + wind_.x * dt_, -limit, limit), base.y});
  }

  void fly() {
    if (wind_.x != 0) drift_with_wind();
    const float drift = state_.base_velocity().x;
    const Travel sideways = travel_sideways(settings_.air_control);
    const Travel down = travel_down();
    intend(Intent::Gait::fly, {drift * dt_ + sideways.distance, down.distance},
           {drift + sideways.speed, down.speed});
  }

  void climb() {
    const Vec2 velocity = Vec2{steering_, upwards()} * settings_.climb_speed;
    intend(Intent::Gait::climb, velocity * dt_, velocity);
    // A one-way at the foot of the ladder is a floor.
    const bool goes_on_down = velocity.y < 0 && tracer_.is_above_ladder(-intent_.move.y);
    intent_.ignores_one_ways = velocity.y >= 0 || goes_on_down;
    if (goes_on_down) tracer_.line_up_with_opening(-intent_.move.y);
  }

  /// One that passes through terrain has no floor, so it is weightless and steers every way.
  void hover() {
    const Travel sideways = travel_sideways(1);
    Travel up{thing_.velocity.y};
    up.approach(upwards() * settings_.run_speed, settings_.acceleration, dt_);
    set_flag(thing_, body_flag::climbing, false);
    state_.set_base_velocity({});
    intend(Intent::Gait::hover, {sideways.distance, up.distance}, {sideways.speed, up.speed});
  }

  Thing& thing_;
  Tracer& tracer_;
  EventLog& events_;
  Intent& intent_;
  const Neighbours& neighbours_;
  const PlayerSettings& settings_;
  ControllerState state_;
  Buttons held_;
  Buttons pressed_;
  bool starts_dash_;
  float steering_;
  Vec2 wind_;
  float gravity_;
  float rate_;
  float dt_;
  Hit ground_;
  float speed_ = 0;
  /// How much of this tick is spent dashing.
  float dash_duration_ = 0;
};

}  // namespace

float reach_of(const Thing& thing, const Character& character, const Settings& settings) {
  const PlayerSettings& player = character.settings;
  const ControllerState state = ControllerState::of(thing);
  const Buttons pressed = character.buttons & ~state.buttons;
  const float dt = 1.0F / settings.tick_rate;
  float speed = std::abs(thing.velocity.x) + std::abs(thing.velocity.y) + untangle_m_s +
                std::min(player.acceleration * dt, player.run_speed) +
                settings.physics.gravity * player.jump_release_gravity * dt;
  if (state.jump_buffer_ticks > 0 || (pressed & button::jump) != 0) {
    speed += player.jump_speed + player.wall_jump_speed;
    // A drop through the steepest slope starts at nearly three times the running speed.
    if ((character.buttons & button::down) != 0) speed += 3 * (speed + player.run_speed);
  }
  if (state.dash_ticks > 0 || (pressed & button::dash) != 0) speed += player.dash_speed;
  if (thing.has(body_flag::climbing) || (character.buttons & (button::up | button::down)) != 0) {
    speed += player.climb_speed;
  }
  speed += std::abs(character.wind.x) * wind_slip_s + std::abs(character.wind.y) * dt;
  return speed * dt + player.nudge + drop_m;
}

float coming_dash(const Thing& thing, const Character& character, int tick_rate) {
  const ControllerState state = ControllerState::of(thing);
  const bool starts = starts_dash(character, state);
  if (thing.has(body_flag::frozen) || (!starts && state.dash_ticks == 0)) return 0;
  const float steering = starts ? steering_of(character) : 0;
  const bool leftwards = steering != 0 ? steering < 0 : thing.has(body_flag::facing_left);
  return (leftwards ? -1.0F : 1.0F) * character.settings.dash_speed / tick_rate;
}

Hit decide(Thing& thing, Character& character, Tracer& tracer, const Settings& settings,
           EventLog& events) {
  return Controller(thing, character, tracer, settings, events).run();
}

}  // namespace seamless::sim
