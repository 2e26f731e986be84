#include "sim/world/step.hpp"

#include <numeric>
#include <utility>

#include "sim/world/controller.hpp"
#include "sim/world/crates.hpp"
#include "sim/world/fixtures.hpp"
#include "sim/world/lifecycle.hpp"
#include "sim/world/memory.hpp"
#include "sim/world/mover.hpp"
#include "sim/world/placement.hpp"
#include "sim/world/survey.hpp"
#include "sim/world/triggers.hpp"

namespace seamless::sim {
namespace {

/// A Box2D body may stray this far from its player through rounding before it is put right.
constexpr float stray_m = 0.0005F;
constexpr float knockback_time_s = 0.25F;
/// The share of a knockback's speed that goes upwards.
constexpr float knockback_lift = 0.3F;

/// The players' slots, with one that carries another before it.
class TurnOrder {
 public:
  explicit TurnOrder(const Scene& scene) : count_(scene.players.size()) {
    std::iota(slots_.begin(), slots_.begin() + count_, 0);
    const auto collides = [](const PlayerActor& actor) { return actor.settings.collide; };
    if (std::none_of(scene.players.begin(), scene.players.end(), collides)) return;
    std::sort(slots_.begin(), slots_.begin() + count_, [&scene](std::uint8_t a, std::uint8_t b) {
      return std::pair(scene.states[a].position.y, a) < std::pair(scene.states[b].position.y, b);
    });
  }
  auto begin() const { return slots_.begin(); }
  auto end() const { return slots_.begin() + count_; }

 private:
  std::array<std::uint8_t, max_players> slots_;
  std::size_t count_;
};

/// The sweep has cleared the way of one who is not pressed, so Box2D would only cost time.
void put_to_sleep(Scene& scene, const BodyState& player, PlayerActor& actor) {
  if (!std::exchange(actor.has_contacts, false)) return;
  scene.stage.set_contacts(*actor.body, player, 0);
  actor.body->SetAwake(false);
}

/// Hands the plan of a pressed player to Box2D, and returns its speed.
float drive(Scene& scene, const BodyState& player, PlayerActor& actor) {
  b2Body& body = *actor.body;
  const Plan& plan = actor.plan;
  if (!std::exchange(actor.has_contacts, true)) body.SetAwake(true);
  const Vec2 stray = from_box2d(body.GetPosition()) - player.position;
  if (dot(stray, stray) > stray_m * stray_m) body.SetTransform(to_box2d(player.position), 0);
  body.SetLinearVelocity(to_box2d(plan.move * scene.settings.tick_rate));

  std::uint16_t contacts = category::bodies | category::scenery;
  if (plan.ignores_one_ways) contacts &= ~category::one_way;
  scene.stage.set_contacts(body, player, contacts);
  const float stride = length(plan.move);
  // Or it would run on into a crate that a wall stops during the step.
  body.SetBullet(scene.settings.physics.ghost_filter && stride > b2_polygonRadius);
  const Box reach = bounds_of(player).grown(stride + seam_height_m);
  scene.stage.need(reach, scene.tick);
  need_crates(scene, reach);
  return stride * scene.settings.tick_rate;
}

/// Takes on what Box2D's contacts did to the velocity.
void adopt_velocity(Scene& scene, BodyState& player, const PlayerActor& actor, Touch ground) {
  const Vec2 change =
      from_box2d(actor.body->GetLinearVelocity()) - actor.plan.move * scene.settings.tick_rate;
  if (ground && player.has(body_flag::grounded)) {
    const Vec2 tangent = tangent_of(ground.normal);
    player.velocity += tangent * dot(change, tangent);
  } else if (ground) {
    const Vec2 base = Memory::of(player).base_velocity();
    player.velocity = base + tangent_of(ground.normal) * (player.velocity.x + change.x - base.x);
  } else {
    player.velocity += change;
  }
  set_flag(player, body_flag::grounded, static_cast<bool>(ground));
}

/// Without seam handling, the player is wherever Box2D left it.
void follow_box2d(Scene& scene, BodyState& player, PlayerActor& actor) {
  player.position = from_box2d(actor.body->GetPosition());
  survey(scene, player, 0, Moment::tick_end);
  const bool rests = player.has(body_flag::grounded) || player.velocity.y <= 0;
  const bool can_stand = rests && !player.has(body_flag::climbing);
  adopt_velocity(scene, player, actor,
                 can_stand ? scene.around.ground({}, b2_linearSlop, seam_height_m) : Touch{});
  actor.plan.crushed = -scene.around.deepest({}).distance > short_move_m / 2;
}

/// Moves the player by what other bodies did differently from the plan. That too is swept, so
/// that no crowd can force it into a wall.
void correct(Scene& scene, BodyState& player, PlayerActor& actor) {
  const Plan& plan = actor.plan;
  const Vec2 correction = plan.pressed ? from_box2d(actor.body->GetPosition()) - player.position
                                       : scene.find(plan.carrier)->position - plan.carrier_end;
  if (!plan.pressed && correction == Vec2{}) return;
  player.position += correction;
  survey(scene, player, length(correction), Moment::tick_end);
  Mover mover(scene.around, 0, scene.settings.tick_rate);
  mover.position = -correction;
  Vec2 unused;
  mover.slide(correction, unused);
  const bool stood = player.has(body_flag::grounded);
  const Touch ground = stood ? mover.settle(seam_height_m, seam_height_m) : Touch{};
  mover.unstick();
  player.position += mover.position;
  if (plan.pressed) adopt_velocity(scene, player, actor, ground);
  set_flag(player, body_flag::grounded, static_cast<bool>(ground));
}

void knock_back(Scene& scene, BodyState& dasher, const PlayerActor& actor) {
  Memory memory = Memory::of(dasher);
  memory.dash_ticks = 0;
  memory.store(dasher);
  BodyState& victim = *scene.find(actor.plan.struck);
  const float speed = actor.settings.dash_knockback;
  if (speed == 0 || victim.has(body_flag::frozen)) return;
  victim.velocity = {dasher.has(body_flag::facing_left) ? -speed : speed, speed * knockback_lift};
  victim.flags &= ~(body_flag::grounded | body_flag::climbing | body_flag::dashing);
  memory = Memory::of(victim);
  memory.dash_ticks = 0;
  memory.coyote_ticks = 0;
  memory.no_steering_ticks = std::lround(knockback_time_s * scene.settings.tick_rate);
  memory.set(Memory::jumping, false);
  memory.store(victim);
}

void meet_fate(Scene& scene, BodyState& player, const PlayerActor& actor) {
  if (actor.plan.crushed) {
    scene.raise(EventType::crushed, player);
    return respawn(scene, player);
  }
  notice_zones(scene, player);
  if (scene.is_lost(player)) {
    scene.raise(EventType::died, player);
    respawn(scene, player);
  } else if (player.has(body_flag::passing_through) && !Memory::of(player).has(Memory::ghost) &&
             depth_in_scenery(scene, player) <= graze_m) {
    set_flag(player, body_flag::passing_through, false);
  }
}

void move_everything(Scene& scene) {
  const TurnOrder order(scene);
  for (const std::size_t slot : order) scene.players[slot].plan = {scene.states[slot].position};
  for (const std::size_t slot : order) plan_move(scene, scene.states[slot]);

  const bool sweeps = scene.settings.physics.ghost_filter;
  Demands demands{.continuous = !sweeps};
  for (const std::size_t slot : order) {
    const BodyState& player = scene.states[slot];
    PlayerActor& actor = scene.players[slot];
    if (actor.plan.carrier != no_body && actor.plan.carrier >= max_players) {
      weigh_on_crate(scene, scene.crate_index(*scene.find(actor.plan.carrier)), player);
    }
    if (actor.plan.pressed) {
      demands.any = true;
      demands.fastest = std::max(demands.fastest, drive(scene, player, actor));
    } else {
      put_to_sleep(scene, player, actor);
    }
  }
  scene.stage.step(scene.tick, prepare_crates(scene, demands));
  finish_crates(scene);

  // The plan, and not Box2D's sum of it, so that a client arrives at the same bits.
  for (const std::size_t slot : order) scene.states[slot].position += scene.players[slot].plan.move;
  for (const std::size_t slot : order) {
    BodyState& player = scene.states[slot];
    PlayerActor& actor = scene.players[slot];
    if (player.has(body_flag::frozen)) continue;
    if (!sweeps) {
      follow_box2d(scene, player, actor);
    } else if (actor.plan.pressed || actor.plan.carrier != no_body) {
      correct(scene, player, actor);
    }
  }
}

}  // namespace

void step(Scene& scene) {
  scene.events.assign(scene.pending_events.begin(), scene.pending_events.end());
  scene.pending_events.clear();
  ++scene.tick;
  scene.stepping = true;
  move_everything(scene);
  notice_touches(scene);
  for (std::size_t slot = 0; slot < scene.players.size(); ++slot) {
    const PlayerActor& actor = scene.players[slot];
    if (actor.plan.struck != no_body) knock_back(scene, scene.states[slot], actor);
  }
  for (std::size_t slot = 0; slot < scene.players.size(); ++slot) {
    BodyState& player = scene.states[slot];
    if (!player.has(body_flag::frozen)) meet_fate(scene, player, scene.players[slot]);
    player.velocity = limited(player.velocity);
    make_precise(player);
  }
  scene.stepping = false;
}

}  // namespace seamless::sim
