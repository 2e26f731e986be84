#include <algorithm>
#include <utility>

#include "sim/character/conclusion.hpp"
#include "sim/character/mover.hpp"

namespace seamless::sim {
namespace {

/// The body's corners are rounded, so on a slope it stands this much lower than its character.
Vec2 body_offset(const Intent& intent) {
  const Vec2 normal = intent.ground_normal;
  if (normal.x == 0) return {};
  return {0, core_inset_m * (1 - std::abs(normal.x) - normal.y) / normal.y};
}

/// Some of what stops a walk makes no contact in Box2D, such as the very foot of a steep slope.
void lose_speed_if_stuck(Thing& thing, const Turn& turn, float tick_rate) {
  constexpr float stuck_share = 0.25F;
  const Intent& intent = turn.intent;
  const Vec2 tangent = tangent_of(intent.ground_normal);
  const float progress = dot(thing.position - turn.start - intent.move, tangent);
  if (std::abs(intent.distance) < graze_m || progress / intent.distance > stuck_share) return;
  const float speed = dot(thing.velocity - intent.velocity, tangent);
  const float kept = std::clamp(progress * tick_rate, std::min(speed, 0.0F), std::max(speed, 0.0F));
  thing.velocity += tangent * (kept - speed);
}

/// Reads what a Box2D step did to a character, with a tracer at the place where it arrived.
class Aftermath {
 public:
  Aftermath(const Character& character, Tracer& tracer, Vec2 moved, Vec2 solved_velocity)
      : turn_(character.turn),
        intent_(turn_.intent),
        tracer_(tracer),
        moved_(moved),
        solved_velocity_(solved_velocity),
        outcome_{.velocity = intent_.velocity, .speed = intent_.speed, .from = -moved} {}

  /// Box2D leaves a body up to a centimetre inside what it has hit. Under a press or in a crowd it
  /// may give way further, and then the move is traced, so that it ends on the side it came from.
  void leave_scenery() {
    const float depth = -tracer_.around().deepest({}).distance;
    if (depth < seam_height_m && tracer_.unstick() < graze_m) return;
    Vec2 unused;
    tracer_.position = outcome_.from;
    tracer_.unstick();
    tracer_.slide(moved_, unused);
    tracer_.bumps = {};
    tracer_.unstick();
  }

  void meet(const CharacterContact& contact) {
    const Vec2 normal = contact.normal;
    const bool walkable = tracer_.around().walkable(normal);
    const bool resisted = contact.pushable != no_body
                              ? dot(solved_velocity_ - turn_.drive_velocity, normal) > still_speed
                              : dot(turn_.drive_velocity - contact.velocity, normal) < -still_speed;
    if (!resisted || (walkable && walks())) return;
    tracer_.meet(normal, contact.velocity, contact.pushable, outcome_.velocity);
    if (walks() && contact.pushable == no_body) {
      tracer_.bumps.wall = true;
    } else if (walks()) {
      const Vec2 tangent = tangent_of(intent_.ground_normal);
      outcome_.speed = dot(solved_velocity_ - intent_.velocity, tangent) - intent_.belt_speed;
    } else if (contact.pushable != no_body && !walkable) {
      outcome_.velocity += normal * dot(solved_velocity_ - outcome_.velocity, normal);
    }
  }

  /// Gets round a corner that has stopped it, and traces the rest of the move. Only a face that is
  /// really there counts, so this never makes up for a ghost collision.
  void nudge() {
    Vec2 left = turn_.move - moved_;
    if (std::max(std::abs(left.x), left.y) < rounding_m) return;
    const bool under_ceiling = left.y > std::abs(left.x) && !walks();
    const Vec2 onwards = under_ceiling ? Vec2{0, 1} : Vec2{std::copysign(1.0F, turn_.move.x), 0};
    const Hit corner = tracer_.around().sweep(tracer_.position, onwards * foothold_m);
    if (!corner || tracer_.around().walkable(corner.normal)) return;

    const Tracer::Bumps bumps = std::exchange(tracer_.bumps, {});
    Vec2 velocity = intent_.velocity;
    if (walks()) left.y = 0;
    tracer_.position += onwards * (foothold_m * corner.distance);
    if (!tracer_.get_round(corner, left, velocity)) {
      tracer_.bumps = bumps;
      return;
    }
    outcome_.velocity = walks() ? intent_.velocity : velocity;
    outcome_.speed = intent_.speed;
    if (walks()) {
      tracer_.walk(tracer_.settle(seam_height_m, seam_height_m), left.x);
    } else {
      tracer_.slide(left, outcome_.velocity);
    }
  }

  /// A body flies off a crest or a low step, where a character walks on.
  void follow_ground() {
    const float stride = std::abs(moved_.x - intent_.move.x);
    const float climbed = std::max(moved_.y - intent_.move.y, 0.0F);
    const Hit below = tracer_.around().ground(
        tracer_.position, tracer_.nudge() + climbed + 3 * stride, seam_height_m);
    if (!below) return;
    const float descent = std::max(below.normal.x * std::copysign(1.0F, intent_.distance), 0.0F);
    // What was lifting it and has stopped short throws it.
    const bool thrown = turn_.footing.carrier != no_body && intent_.velocity.y > 0;
    const float reach =
        (thrown ? seam_height_m : tracer_.nudge()) + climbed + stride * descent / below.normal.y;
    const float height = tracer_.position.y;
    outcome_.ground = tracer_.settle(reach, seam_height_m);
    if (outcome_.ground) round_crest(height - tracer_.position.y);
  }

  void keep_to_ground() { outcome_.ground = tracer_.settle(slop_m, seam_height_m); }
  bool walks() const { return intent_.gait == Intent::Gait::walk; }
  const Outcome& outcome() const { return outcome_; }

 private:
  /// Dropping straight down after a crest would change the length of the stride. This lays what
  /// Box2D moved beyond the crest along the new face instead, and adds nothing to it.
  void round_crest(float dropped) {
    const Vec2 normal = outcome_.ground.normal;
    const float side = std::copysign(1.0F, intent_.distance);
    const Vec2 heading = tangent_of(intent_.ground_normal) * side;
    const float parting = dot(heading, normal);
    if (dropped <= 0 || parting < parallel_angle) return;
    const float stride = std::max(dot(moved_ - intent_.move, heading), 0.0F);
    const float beyond = std::min(dropped * normal.y / parting, stride);
    const float shortfall = beyond * (1 - intent_.ground_normal.y / normal.y);
    outcome_.ground = tracer_.walk(outcome_.ground, side * shortfall);
  }

  const Turn& turn_;
  const Intent& intent_;
  Tracer& tracer_;
  Vec2 moved_;
  Vec2 solved_velocity_;
  Outcome outcome_;
};

}  // namespace

void RigidMover::plan(Thing& thing, Character& character, Tracer& tracer, Hit ground) {
  Turn& turn = character.turn;
  const Intent& intent = turn.intent;
  turn.drive_start = thing.position + tracer.position;
  turn.move = intent.move + tangent_of(intent.ground_normal) * intent.distance;
  turn.drive_velocity = turn.move * settings_.tick_rate;
  const Surroundings& around = tracer.around();
  const Hit hit = around.sweep(tracer.position, turn.move, 1);
  turn.may_hit =
      hit || std::ranges::count(around.obstacles, Obstacle::Kind::body, &Obstacle::kind) > 0;
  turn.lands_on_body = hit && hit.obstacle->pushable != no_body && around.walkable(hit.normal) &&
                       intent.gait == Intent::Gait::fly;
  if (intent.gait != Intent::Gait::walk) return;

  turn.footing = footing_on(ground, things_, turn.drive_start, thing.size);
  const Thing* carrier = things_.find(turn.footing.carrier);
  if (carrier != nullptr && carrier->is_player() && !carrier->has(body_flag::grounded)) return;
  // Its weight presses straight into the ground, so that it does not slide down a slope.
  const float fall_speed = settings_.physics.gravity / settings_.tick_rate;
  turn.drive_velocity -= intent.ground_normal * (fall_speed * intent.ground_normal.y);
}

void RigidMover::hand_over(const Thing& thing, Character& character) {
  const Turn& turn = character.turn;
  const Intent& intent = turn.intent;
  const float dt = 1.0F / settings_.tick_rate;
  dynamics_.drive(thing, {.start = turn.drive_start + body_offset(intent),
                          .velocity = turn.drive_velocity,
                          .partners = turn.neighbours.partners,
                          .ground_normal = intent.ground_normal,
                          .ground_speed = intent.distance / dt,
                          .least_ground_normal_y = character.least_ground_normal_y,
                          .grips = character.settings.rigid,
                          .ignores_one_ways = intent.ignores_one_ways,
                          .is_bullet = character.settings.rigid,
                          .may_hit = turn.may_hit,
                          .lands_on_body = turn.lands_on_body});

  const Box reach = bounds_of(thing).grown(length(turn.move) + seam_height_m);
  for (const Vicinity::Entry& entry : character.vicinity.entries()) {
    if (entry.kind > Vicinity::Kind::ladder_top || !character.settings.climb) break;
    if (entry.kind == Vicinity::Kind::ladder_top && entry.bounds.overlaps(reach)) {
      dynamics_.need_ladder_top(entry.index, *entry.shape);
    }
  }

  // The feet hold the rest of the weight by friction, which a tilted body has to feel too.
  const Thing* carrier = things_.find(turn.footing.carrier);
  if (carrier == nullptr || carrier->motion != Motion::free || intent.ground_normal.x == 0) return;
  const Vec2 tangent = tangent_of(intent.ground_normal);
  FreeBodies& bodies = dynamics_.free_bodies();
  const float mass = std::min(mass_of(thing), bodies.mass_at(carrier->id, turn.footing.point));
  bodies.apply_impulse(carrier->id, turn.footing.point,
                       tangent * (-tangent.y * mass * settings_.physics.gravity * dt));
}

Vec2 RigidMover::arrival(const Character& character) const {
  return dynamics_.driven(character.id).position - body_offset(character.turn.intent);
}

void RigidMover::finish(Thing& thing, Character& character) {
  const Turn& turn = character.turn;
  const PlayerSettings& player = character.settings;
  if (turn.footing.carrier != no_body) {
    // Its body has no friction, but its feet go with what they stand on.
    const Vec2 tangent = tangent_of(turn.intent.ground_normal);
    thing.position +=
        tangent * dot(surprise_of(turn.footing, things_[turn.footing.carrier]), tangent);
  }
  const Vec2 moved = thing.position - turn.drive_start;
  const float furthest = std::max(length(moved), length(turn.move));
  gatherer_.gather(character, 2 * furthest + player.nudge + drop_m, Moment::tick_end);
  Tracer tracer(gatherer_.around(), player.nudge, settings_.tick_rate);

  Aftermath aftermath(character, tracer, moved, dynamics_.driven(thing.id).velocity);
  tracer.let_one_ways_block(!turn.intent.ignores_one_ways);
  aftermath.leave_scenery();
  for (const CharacterContact& contact : dynamics_.contacts_of(thing.id)) aftermath.meet(contact);
  // A player that is not rigid is here because all seam handling is off, and gets no help.
  if (player.rigid) aftermath.nudge();
  tracer.let_one_ways_block(true);
  if (aftermath.walks() && player.rigid) {
    aftermath.follow_ground();
  } else if (aftermath.walks()) {
    aftermath.keep_to_ground();
  } else if (tracer.bumps.ground) {
    // A landing may have sunk into a one-way further than a sweep would have.
    tracer.settle(seam_height_m, one_way_character_depth_m);
  }
  conclude(thing, character, tracer, aftermath.outcome(), settings_.tick_rate);
  thing.position += tracer.position;
  if (aftermath.walks()) lose_speed_if_stuck(thing, turn, settings_.tick_rate);
}

}  // namespace seamless::sim
