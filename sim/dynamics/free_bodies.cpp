#include "sim/dynamics/free_bodies.hpp"

#include <utility>

#include "sim/core/trigonometry.hpp"
#include "sim/dynamics/contact_listener.hpp"

namespace seamless::sim {
namespace {

/// Box2D would wait half a second to be sure, which is most of the time that crates are awake.
bool has_stopped(b2Body& body, Vec2 previous_position) {
  if (body.GetJointList() != nullptr || body.GetLinearVelocity().Length() > still_speed ||
      std::abs(body.GetAngularVelocity()) > still_speed ||
      length(from_box2d(body.GetPosition()) - previous_position) > rounding_m) {
    return false;
  }
  bool on_static = false;
  bool on_moving = false;
  visit_contacts(body, [&](const b2Contact&, const b2Body& other) {
    (other.GetType() == b2_staticBody ? on_static : on_moving) = true;
  });
  return on_static && !on_moving;
}

b2BodyType type_for(const Body& thing) {
  if (thing.has(body_flag::frozen) || thing.motion == Motion::fixed) return b2_staticBody;
  return thing.motion == Motion::timed ? b2_kinematicBody : b2_dynamicBody;
}

/// A thing's velocity and spin are about its position, so Box2D must put its mass there.
void centre_mass(b2Body& body, const Body& thing) {
  if (thing.outline == nullptr) return;
  b2MassData mass;
  body.GetMassData(&mass);
  mass.center.SetZero();
  body.SetMassData(&mass);
  body.SetLinearVelocity(to_box2d(thing.velocity));
}

}  // namespace

FreeBodies::FreeBodies(b2Body& terrain, ThingStore& things, Scenery& scenery,
                       const ClassCatalogue& classes, const PhysicsSettings& physics)
    : world_(*terrain.GetWorld()),
      things_(things),
      scenery_(scenery),
      classes_(classes),
      physics_(physics),
      joints_(terrain, things, scenery.compiled()) {
  const std::size_t expected = scenery.level().crates.size();
  bounds_.reserve(expected);
  bodies_.reserve(expected);
  loaded_.reserve(expected);
  watches_.reserve(expected);
}

void FreeBodies::reload(BodyId id) {
  if (!has_slot(id)) {
    bounds_.resize(id - max_players + 1, nowhere);
    bodies_.resize(bounds_.size());
  }
  bounds_[id - max_players] = bounds_of(things_[id]);
  if (things_[id].motion == Motion::fixed) set_flag(things_[id], body_flag::grounded, true);
  if (things_[id].has(body_flag::grounded)) return set_aside(id);
  unload(id);
  load(id);
}

void FreeBodies::rewind(BodyId id) {
  const Thing& thing = things_[id];
  b2Body* loaded = body(id);
  if (loaded == nullptr || loaded->GetJointList() == nullptr || thing.has(body_flag::grounded) ||
      loaded->GetType() != type_for(thing)) {
    return reload(id);
  }
  // A hinge's limits count whole turns, and a thing's angle does not.
  const float turn = std::remainder(thing.angle - loaded->GetAngle(), 2 * half_turn);
  loaded->SetTransform(to_box2d(thing.position), loaded->GetAngle() + turn);
  loaded->SetAwake(true);
  loaded->SetLinearVelocity(to_box2d(thing.velocity));
  loaded->SetAngularVelocity(thing.spin);
  bounds_[id - max_players] = bounds_of(thing);
}

void FreeBodies::remove(BodyId id) {
  unload(id);
  ++revision_;
  wake_near(std::exchange(bounds_[id - max_players], nowhere));
  joints_.visit_group(things_[id], [&](BodyId other) {
    if (other != id) wake(other);
  });
}

void FreeBodies::wake(BodyId id) {
  if (things_[id].motion == Motion::fixed) return;
  load(id).SetAwake(true);
  set_flag(things_[id], body_flag::grounded, false);
}

void FreeBodies::wake_near(const Box& area) {
  visit_in(area.grown(paging_margin_m), [this](BodyId id) { wake(id); });
}

void FreeBodies::push(BodyId id, Vec2 velocity_change) {
  wake(id);
  Thing& thing = things_[id];
  thing.velocity = limited(thing.velocity + velocity_change);
  body(id)->SetLinearVelocity(to_box2d(thing.velocity));
}

void FreeBodies::accelerate(BodyId id, Vec2 velocity_change) {
  b2Body& loaded = *body(id);
  loaded.ApplyLinearImpulseToCenter(to_box2d(velocity_change * loaded.GetMass()), false);
}

void FreeBodies::set_spin(BodyId id, float spin) {
  things_[id].spin = spin;
  body(id)->SetAngularVelocity(spin);
}

void FreeBodies::apply_impulse(BodyId id, Vec2 point, Vec2 impulse) {
  load(id).ApplyLinearImpulse(to_box2d(impulse), to_box2d(point), true);
}

float FreeBodies::mass_at(BodyId id, Vec2 point) {
  const b2Body& body = load(id);
  const float arm = point.x - body.GetWorldCenter().x;
  // One that is held for this step has neither mass nor inertia.
  if (body.GetInertia() == 0) return 0;
  return 1 / (1 / body.GetMass() + arm * arm / body.GetInertia());
}

b2Body& FreeBodies::load(BodyId id) {
  b2Body*& body = bodies_[id - max_players];
  if (body != nullptr) return *body;
  Thing& thing = things_[id];
  // Box2D finds no contacts for a body that is made asleep, so it is made awake.
  set_flag(thing, body_flag::grounded, false);
  b2BodyDef definition;
  definition.type = type_for(thing);
  definition.position = to_box2d(thing.position);
  definition.angle = thing.angle;
  definition.linearVelocity = to_box2d(thing.velocity);
  definition.angularVelocity = thing.spin;
  const ThingClass& kind = class_of(thing);
  definition.gravityScale = kind.gravity_scale;
  body = world_.CreateBody(&definition);
  add_thing_fixture(
      *body, thing,
      {.category = thing.motion == Motion::free ? category::free_body : category::block,
       .index = id,
       .density = kind.material.density.value_or(physics_.crate_density),
       .friction = kind.material.friction.value_or(physics_.crate_friction),
       .bounciness = kind.material.bounciness,
       .is_sensor = kind.sensor});
  centre_mass(*body, thing);
  joints_.steady(thing, *body);
  joints_.attach(thing, *this);
  loaded_.push_back(id);
  return *body;
}

b2Body& FreeBodies::load_to_move(BodyId id) {
  b2Body& body = load(id);
  const Thing& thing = things_[id];
  if (body.GetType() != type_for(thing)) {
    body.SetType(type_for(thing));
    centre_mass(body, thing);
    joints_.steady(thing, body);
    body.SetAwake(true);
    body.SetLinearVelocity(to_box2d(thing.velocity));
    body.SetAngularVelocity(thing.spin);
  }
  return body;
}

void FreeBodies::load_to_hold(BodyId id) { load(id).SetType(b2_staticBody); }

void FreeBodies::unload(BodyId id) {
  std::erase_if(watches_, [id](Watch watch) { return watch.id == id; });
  if (b2Body* body = std::exchange(bodies_[id - max_players], nullptr)) {
    world_.DestroyBody(body);
    std::erase(loaded_, id);
  }
}

void FreeBodies::set_aside(BodyId id) {
  unload(id);
  ++revision_;
  const Box area = bounds(id).grown(paging_margin_m);
  for (std::uint32_t platform = 0; platform < scenery_.platform_count(); ++platform) {
    if (scenery_.platform_range(platform).overlaps(area)) watches_.push_back({id, platform});
  }
}

void FreeBodies::launch_from_springs(b2Body& body) {
  visit_contacts(body, [&](b2Contact& solved, const b2Body& other) {
    if (other.GetType() != b2_staticBody) return;
    const Contact contact(solved, body);
    const float speed = surface_of(*contact.other, scenery_).launch_speed();
    const float lacking = speed + contact.closing_speed();
    if (speed > 0 && lacking > 0 && contact.normal().y > floor_normal_y) {
      body.SetLinearVelocity(body.GetLinearVelocity() + lacking * contact.manifold.normal);
    }
  });
}

void FreeBodies::read_back(BodyId id) {
  b2Body& body = *bodies_[id - max_players];
  Thing& thing = things_[id];
  if (body.IsAwake()) launch_from_springs(body);
  if (body.IsAwake() && has_stopped(body, thing.position)) body.SetAwake(false);
  thing.position = from_box2d(body.GetPosition());
  thing.velocity = limited(from_box2d(body.GetLinearVelocity()));
  if (thing.velocity != from_box2d(body.GetLinearVelocity())) {
    body.SetLinearVelocity(to_box2d(thing.velocity));
  }
  thing.angle = std::remainder(body.GetAngle(), 2 * half_turn);
  thing.spin = body.GetAngularVelocity();
  set_flag(thing, body_flag::grounded, !body.IsAwake());
  bounds_[id - max_players] = bounds_of(thing);
}

}  // namespace seamless::sim
