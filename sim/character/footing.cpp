#include "sim/character/footing.hpp"

#include <algorithm>

#include "sim/core/trigonometry.hpp"

namespace seamless::sim {
namespace {

bool is_level(const Body& body) {
  const Vec2 axis = direction_of(body.angle);
  return body.shape == ShapeKind::box && std::abs(axis.x * axis.y) < flat_normal;
}

/// Where the bottom of an upright box touches a body.
float contact_x(const Body& body, Vec2 normal, float centre_x, float half_width) {
  const Box bounds = bounds_of(body);
  float x = centre_x - half_width * std::clamp(normal.x / flat_normal, -1.0F, 1.0F);
  if (normal.x == 0 && body.shape == ShapeKind::circle) {
    x = body.position.x;
  } else if (normal.x == 0 && !is_level(body)) {
    x = std::ranges::max(outline(body).vertices(), {}, &Vec2::y).x;
  }
  return std::clamp(x, bounds.min.x, bounds.max.x);
}

}  // namespace

Footing footing_on(const Hit& ground, const ThingStore& things, Vec2 centre, Vec2 size) {
  if (!ground || ground.obstacle->pushable == no_body) return {};
  const Body& carrier = things[ground.obstacle->pushable];
  const Vec2 point{contact_x(carrier, ground.normal, centre.x, size.x / 2), centre.y - size.y / 2};
  return {carrier.id, point, carrier.position, carrier.angle, ground.obstacle->motion};
}

Vec2 surprise_of(const Footing& footing, const Body& carrier) {
  Vec2 move = carrier.position - footing.carrier_position;
  if (carrier.angle != footing.carrier_angle && carrier.shape != ShapeKind::circle) {
    const Vec2 arm = footing.point - footing.carrier_position;
    move += rotated(arm, direction_of(carrier.angle - footing.carrier_angle)) - arm;
  }
  return move - footing.expected_move;
}

/// Whether a column of level boxes leads straight down to scenery at `x`. No weight could
/// move such a body, so it is left alone, and usually asleep.
bool Weights::is_propped_up(const Body& body, float x) const {
  constexpr int tallest_column = 8;
  const Body* box = &body;
  for (int count = 0; count < tallest_column; ++count) {
    if (box == nullptr || !is_level(*box)) return false;
    const Vec2 beneath{x, bodies_.bounds(box->id).min.y - seam_height_m};
    if (placement_.depth({.position = beneath}) >= 0) return true;
    box = nullptr;
    bodies_.visit_in({beneath, beneath}, [&](BodyId id) { box = &things_[id]; });
  }
  return false;
}

void Weights::lift(BodyId character) {
  Load& load = things_[character].load;
  if (things_.find(load.carrier) != nullptr) bodies_.wake(load.carrier);
  load = {};
}

// This is what Box2D's solver would do with a contact, at one iteration a tick. The share of the
// weight that the body bears grows until the character would speed up just as the surface does. So
// a light crate is not shot away, and a plank that is held up comes to bear the whole weight.
void Weights::press(const Character& character) {
  const Footing& footing = character.turn.footing;
  Load& load = things_[character.id].load;
  if (load.carrier != no_body && load.carrier != footing.carrier) lift(character.id);
  const Thing* carrier = things_.find(footing.carrier);
  if (carrier == nullptr || carrier->motion != Motion::free) return;
  const bool is_new = load.carrier == no_body;
  const bool has_shifted = is_new || length(footing.point - load.point) > graze_m;
  if (carrier->has(body_flag::grounded) && !has_shifted) return;
  if (is_propped_up(*carrier, footing.point.x)) {
    load = {};
    return;
  }

  const float mass = mass_of(things_[character.id]);
  const float body_mass = bodies_.mass_at(carrier->id, footing.point);
  const float gain = body_mass / (body_mass + mass);
  const float fall_speed = settings_.physics.gravity / settings_.tick_rate;
  const float rise = is_new ? 0 : (velocity_at(*carrier, load.point).y - load.rise_speed);
  constexpr float heaviest_share = 4;
  const float share =
      std::clamp(load.share + gain * (rise / fall_speed + 1 - load.share), 0.0F, heaviest_share);
  load = {carrier->id, share, footing.point, velocity_at(*carrier, footing.point).y};

  const Intent& intent = character.turn.intent;
  const bool lands = intent.gait == Intent::Gait::fly;
  const float impact_speed = lands ? std::max(load.rise_speed - intent.velocity.y, 0.0F) : 0;
  bodies_.apply_impulse(carrier->id, footing.point,
                        {0, -mass * (share * fall_speed + gain * impact_speed)});
}

}  // namespace seamless::sim
