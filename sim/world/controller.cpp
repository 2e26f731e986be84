#include "sim/world/controller.hpp"

#include "sim/world/kinematics.hpp"
#include "sim/world/memory.hpp"
#include "sim/world/mover.hpp"
#include "sim/world/survey.hpp"

namespace seamless::sim {
namespace {

constexpr float crush_depth_m = 0.1F;
/// Puts the feet too deep in a one-way for it to hold them.
constexpr float drop_m = 0.04F;
constexpr float untangle_m_s = 3;

class Controller {
 public:
  Controller(Scene& scene, BodyState& player)
      : scene_(scene),
        player_(player),
        actor_(scene.actor_of(player)),
        settings_(actor_.settings),
        memory_(Memory::of(player)),
        held_(actor_.buttons),
        pressed_(held_ & ~memory_.buttons),
        steering_(axis(button::left, button::right)),
        dt_(scene.dt),
        rate_(scene.settings.tick_rate),
        sweeps_(scene.settings.physics.ghost_filter),
        mover_(scene.around, settings_.nudge, rate_) {}

  void run() {
    const bool buffers = (pressed_ & button::jump) != 0;
    if (buffers) memory_.jump_buffer_ticks = ticks(settings_.jump_buffer) + 1;
    company_ = survey(scene_, player_, reach(), Moment::tick_start);
    if (!player_.has(body_flag::frozen)) move();
    write_plan();
    count_down();
    memory_.buttons = held_;
    memory_.store(player_);
  }

 private:
  float axis(Buttons negative, Buttons positive) const {
    return ((held_ & positive) != 0 ? 1.0F : 0.0F) - ((held_ & negative) != 0 ? 1.0F : 0.0F);
  }
  int ticks(float seconds) const { return static_cast<int>(std::lround(seconds * rate_)); }
  int dash_length_ticks() const {
    return static_cast<int>(std::ceil(settings_.dash_time * rate_ - 1e-3F));
  }
  float facing() const { return player_.has(body_flag::facing_left) ? -1 : 1; }
  bool dashing() const { return memory_.dash_ticks > 0; }

  /// No less than the player can move by itself in this tick.
  float reach() const {
    float speed = std::abs(player_.velocity.x) + std::abs(player_.velocity.y) + untangle_m_s +
                  std::min(settings_.acceleration * dt_, settings_.run_speed) +
                  scene_.settings.physics.gravity * settings_.jump_release_gravity * dt_;
    if (memory_.jump_buffer_ticks > 0) speed += settings_.jump_speed + settings_.wall_jump_speed;
    if (dashing() || (pressed_ & button::dash) != 0) speed += settings_.dash_speed;
    if (player_.has(body_flag::climbing) || (held_ & (button::up | button::down)) != 0) {
      speed += settings_.climb_speed;
    }
    return speed * dt_ + settings_.nudge + drop_m;
  }

  void move() {
    if (sweeps_) mover_.unstick();
    find_ground();
    if (steering_ != 0 && !dashing() && memory_.no_steering_ticks == 0) {
      set_flag(player_, body_flag::facing_left, steering_ < 0);
    }
    set_flag(player_, body_flag::steering, steering_ != 0);
    set_flag(player_, body_flag::wall_sliding, false);
    update_dash();
    if (player_.has(body_flag::passing_through)) {
      float_through();
    } else {
      update_grip();
      take_off();
      if (player_.has(body_flag::climbing)) {
        climb();
      } else if (ground_) {
        run_on_ground();
      } else {
        fly();
      }
    }
    set_flag(player_, body_flag::grounded, static_cast<bool>(ground_));
    if (mover_.bumps.wall) memory_.dash_ticks = 0;
  }

  /// Also sets `speed_`, the speed along the ground or through the air, relative to the base.
  void find_ground() {
    const Vec2 relative = player_.velocity - memory_.base_velocity();
    const bool was_grounded = player_.has(body_flag::grounded);
    speed_ = relative.x;
    if (was_grounded && relative.y != 0 && relative.x != 0) {
      speed_ = std::copysign(length(relative), relative.x);
    }
    if (player_.has(body_flag::climbing) || player_.has(body_flag::passing_through)) return;
    if (was_grounded) {
      ground_ = settle(seam_height_m, seam_height_m);
    } else if (player_.velocity.y <= 0) {
      ground_ = sweeps_ ? settle(graze_m, graze_m) : settle(b2_linearSlop, seam_height_m);
    }
    if (ground_) memory_.coyote_ticks = ticks(settings_.coyote_time) + 1;
  }

  Touch settle(float reach, float one_way_depth) {
    return sweeps_ ? mover_.settle(reach, one_way_depth)
                   : scene_.around.ground(mover_.position, reach, one_way_depth);
  }

  void slide(Vec2 move, Vec2& velocity) {
    if (sweeps_) {
      mover_.slide(move, velocity);
    } else {
      mover_.position += move;
    }
  }

  void update_dash() {
    if (player_.has(body_flag::dashing) && !dashing()) {
      speed_ = std::clamp(speed_, -settings_.run_speed, settings_.run_speed);
    }
    if ((pressed_ & button::dash) != 0 && settings_.dash && memory_.dash_cooldown_ticks == 0) {
      if (steering_ != 0) set_flag(player_, body_flag::facing_left, steering_ < 0);
      memory_.dash_ticks = dash_length_ticks();
      memory_.dash_cooldown_ticks = memory_.dash_ticks + ticks(settings_.dash_cooldown);
      memory_.no_steering_ticks = 0;
      memory_.set(Memory::jumping, false);
      scene_.raise(EventType::dash, player_);
    }
    set_flag(player_, body_flag::dashing, dashing());
    if (!dashing()) return;
    const float spent = (dash_length_ticks() - memory_.dash_ticks) * dt_;
    dash_duration_ = std::clamp(settings_.dash_time - spent, 0.0F, dt_);
    if (dash_duration_ > 0.999F * dt_) dash_duration_ = dt_;
  }

  void update_grip() {
    bool grips = settings_.climb && !dashing() && !scene_.around.ladders.empty();
    if (grips && player_.has(body_flag::climbing)) {
      grips = mover_.touches_ladder({0, -drop_m});
    } else if (grips && axis(button::down, button::up) < 0 && ground_) {
      grips = mover_.touches_ladder({0, -drop_m}) && mover_.drop(drop_m);
    } else if (grips) {
      // One who has just jumped off does not grab it again at once.
      grips = axis(button::down, button::up) > 0 && mover_.touches_ladder() &&
              player_.velocity.y <= settings_.climb_speed;
    }
    set_flag(player_, body_flag::climbing, grips);
    if (!grips) return;
    ground_ = {};
    memory_.set_base_velocity({});
    memory_.coyote_ticks = ticks(settings_.coyote_time) + 1;
  }

  void take_off() {
    if (ground_ && ground_.obstacle->role == Role::bounce && ground_.obstacle->speed > 0) {
      launch(tangent_of(ground_.normal) * speed_ + ground_.normal * ground_.obstacle->speed);
      memory_.dash_ticks = 0;
      dash_duration_ = 0;
      scene_.raise(EventType::bounce, player_);
    }
    if (memory_.jump_buffer_ticks == 0 || dashing()) return;
    const Vec2 base = memory_.base_velocity();
    if (ground_ && (held_ & button::down) != 0 && settings_.drop_through && mover_.drop(drop_m)) {
      launch({base.x + speed_, std::min(base.y, 0.0F)});
      actor_.plan.ignores_one_ways = true;
      memory_.jump_buffer_ticks = 0;
    } else if (settings_.jump && memory_.coyote_ticks > 0) {
      jump({player_.velocity.x, base.y + settings_.jump_speed});
    } else if (settings_.wall_jump && !ground_) {
      for (const float side : {facing(), -facing()}) {
        if (!mover_.touches_wall(side)) continue;
        memory_.set_base_velocity({});
        memory_.no_steering_ticks = ticks(settings_.wall_jump_time);
        set_flag(player_, body_flag::facing_left, side > 0);
        return jump({-side * settings_.wall_jump_speed, settings_.jump_speed});
      }
    }
  }

  void launch(Vec2 velocity) {
    player_.velocity = velocity;
    speed_ = velocity.x - memory_.base_velocity().x;
    ground_ = {};
    set_flag(player_, body_flag::climbing, false);
    memory_.coyote_ticks = 0;
    memory_.set(Memory::jumping, false);
  }

  void jump(Vec2 velocity) {
    launch(velocity);
    memory_.jump_buffer_ticks = 0;
    memory_.set(Memory::jumping, true);
    scene_.raise(EventType::jump, player_);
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
    const float rate = memory_.no_steering_ticks > 0 ? 0 : settings_.acceleration * control;
    const float apart = std::clamp(company_.way_apart / seam_height_m, -1.0F, 1.0F) * untangle_m_s;
    travel.approach(steering_ != 0 ? steering_ * settings_.run_speed : apart, rate,
                    dt_ - dash_duration_);
    // Box2D takes from the speed what it takes from the move, so for it the two must agree.
    if (company_.pressed || !sweeps_) travel.distance = travel.speed * dt_;

    return travel;
  }

  Travel travel_down() {
    const float gravity = scene_.settings.physics.gravity;
    Travel travel{dash_duration_ > 0 ? 0 : player_.velocity.y};
    float duration = dt_ - dash_duration_;
    if (travel.speed <= 0) memory_.set(Memory::jumping, false);
    if (memory_.has(Memory::jumping) && (held_ & button::jump) == 0) {
      const float braking = gravity * settings_.jump_release_gravity;
      const float rising = std::min(duration, travel.speed / braking);
      travel.approach(0, braking, rising);
      duration -= rising;
    }
    float limit = settings_.max_fall_speed;
    if (settings_.wall_slide && travel.speed < 0 && steering_ != 0 &&
        mover_.touches_wall(steering_)) {
      limit = std::min(limit, settings_.wall_slide_speed);
      travel.speed = std::max(travel.speed, -limit);
      set_flag(player_, body_flag::wall_sliding, true);
    }
    travel.approach(-limit, gravity, duration);
    return travel;
  }

  void run_on_ground() {
    const Obstacle& floor = *ground_.obstacle;
    const float belt = belt_speed();
    Travel travel = travel_sideways(floor.role == Role::ice ? settings_.ice_control : 1);
    const float distance = travel.distance + belt * dt_;
    Vec2 carried = floor.motion * rate_;
    if (sweeps_) {
      const Vec2 start = mover_.position;
      mover_.slide(floor.motion, carried);
      if (mover_.position != start || floor.motion != Vec2{}) {
        ground_ = mover_.settle(seam_height_m, seam_height_m);
      }
      mover_.bumps = {};
      ground_ = mover_.walk(ground_, distance);
    } else {
      const Vec2 weight{0, -scene_.settings.physics.gravity * dt_ * dt_};
      mover_.position += floor.motion + tangent_of(ground_.normal) * distance + weight;
    }
    if (mover_.bumps.wall) travel.speed = -belt;
    const Vec2 tangent = ground_ ? tangent_of(ground_.normal) : Vec2{1, 0};
    stand(carried + tangent * belt, tangent * travel.speed);
  }

  float belt_speed() const {
    return ground_.obstacle->role == Role::conveyor ? ground_.obstacle->speed : 0;
  }

  void stand(Vec2 base, Vec2 relative) {
    memory_.set_base_velocity(base);
    memory_.set(Memory::jumping, false);
    player_.velocity = memory_.base_velocity() + relative;
  }

  void fly() {
    const float drift = memory_.base_velocity().x;
    const Travel sideways = travel_sideways(settings_.air_control);
    const Travel down = travel_down();
    player_.velocity = {drift + sideways.speed, down.speed};
    slide({drift * dt_ + sideways.distance, down.distance}, player_.velocity);
    if (mover_.bumps.wall) memory_.set_base_velocity({0, memory_.base_velocity().y});
    if (!sweeps_) return;

    if (mover_.bumps.ground || mover_.bumps.wedged) {
      memory_.coyote_ticks = ticks(settings_.coyote_time) + 1;
    }
    if (mover_.bumps.wedged) memory_.set_base_velocity({});
    if (mover_.bumps.ground) ground_ = mover_.settle(seam_height_m, graze_m);
    if (!ground_) return;
    const Vec2 tangent = tangent_of(ground_.normal);
    const float speed = player_.velocity.x - memory_.base_velocity().x;
    stand(ground_.obstacle->motion * rate_ + tangent * belt_speed(), tangent * speed);
    set_flag(player_, body_flag::wall_sliding, false);
  }

  void climb() {
    player_.velocity = Vec2{steering_, axis(button::down, button::up)} * settings_.climb_speed;
    actor_.plan.ignores_one_ways = true;
    scene_.around.one_ways_block = false;
    slide(player_.velocity * dt_, player_.velocity);
    scene_.around.one_ways_block = true;
    if (player_.velocity.y > 0 && !mover_.touches_ladder()) {
      ground_ = settle(settings_.climb_speed * dt_ + drop_m, seam_height_m);
    } else if (mover_.bumps.ground) {
      ground_ = settle(seam_height_m, 0);
    }
    if (!ground_) return;
    player_.velocity.y = 0;
    set_flag(player_, body_flag::climbing, false);
  }

  /// With no floor to stand on, a ghost is weightless and steers in all four directions.
  void float_through() {
    const Travel sideways = travel_sideways(1);
    Travel upwards{player_.velocity.y};
    upwards.approach(axis(button::down, button::up) * settings_.run_speed, settings_.acceleration,
                     dt_);
    set_flag(player_, body_flag::climbing, false);
    memory_.set_base_velocity({});
    player_.velocity = {sideways.speed, upwards.speed};
    slide({sideways.distance, upwards.distance}, player_.velocity);
  }

  void write_plan() {
    Plan& plan = actor_.plan;
    plan.pressed = company_.pressed || !sweeps_;
    scene_.stage.filter().set_partners(player_.id, company_.partners);
    if (player_.has(body_flag::frozen)) return;
    memory_.set(Memory::tangled, company_.tangled);
    scene_.around.time_left = 0;
    if (sweeps_) plan.crushed = mover_.unstick() > crush_depth_m;
    plan.move = mover_.position;
    if (ground_ && ground_.obstacle->pushable != no_body) {
      plan.carrier = ground_.obstacle->pushable;
      plan.carrier_end = scene_.find(plan.carrier)->position + ground_.obstacle->motion;
    }
    if (dash_duration_ > 0) {
      const BodyId ahead = facing() < 0 ? company_.partner_left : company_.partner_right;
      plan.struck = mover_.bumps.body < max_players ? mover_.bumps.body : ahead;
    }
  }

  void count_down() {
    const auto tick_off = [](auto& timer) { timer -= timer > 0 ? 1 : 0; };
    tick_off(memory_.coyote_ticks);
    tick_off(memory_.jump_buffer_ticks);
    tick_off(memory_.no_steering_ticks);
    tick_off(memory_.dash_ticks);
    tick_off(memory_.dash_cooldown_ticks);
  }

  Scene& scene_;
  BodyState& player_;
  PlayerActor& actor_;
  const PlayerSettings& settings_;
  Memory memory_;
  Buttons held_;
  Buttons pressed_;
  float steering_;
  float dt_;
  float rate_;
  /// Without seam handling, the move goes to Box2D as it is.
  bool sweeps_;
  Mover mover_;
  Company company_;
  Touch ground_;
  float speed_ = 0;
  /// How much of this tick is spent dashing.
  float dash_duration_ = 0;
};

}  // namespace

void plan_move(Scene& scene, BodyState& player) { Controller(scene, player).run(); }

}  // namespace seamless::sim
