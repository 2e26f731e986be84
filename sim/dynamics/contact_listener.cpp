#include "sim/dynamics/contact_listener.hpp"

#include <algorithm>
#include <numeric>

#include "sim/collision/deflect.hpp"
#include "sim/core/shape.hpp"
#include "sim/dynamics/ghost_filter.hpp"
#include "sim/dynamics/joints.hpp"
#include "sim/level/device_window.hpp"

namespace seamless::sim {
namespace {

/// Enough friction to hold on the steepest slope that can be walkable, 70°.
constexpr float grip_friction = 3;

/// The fixture that a contact is about: a character's before a free body's, and never scenery.
b2Fixture& subject_of(b2Contact& contact) {
  b2Fixture& first = *contact.GetFixtureA();
  b2Fixture& second = *contact.GetFixtureB();
  return is_in(first, category::character) || is_in(second, category::scenery) ? first : second;
}

/// Whether the body is on top of a one-way, and not on its way through.
bool rests_on_one_way(const Contact& contact, float least_normal_y, float deepest_m) {
  return contact.normal().y >= least_normal_y && contact.depth() < deepest_m &&
         contact.closing_speed() > -one_way_rising_m_s;
}

/// Box2D starts from the last step's impulses. A character's velocity is set anew for each step, so
/// against scenery they are only a wrong guess, and one that a predicting client would not share.
void forget_impulses(b2Contact& solved) {
  for (b2ManifoldPoint& point : solved.GetManifold()->points) {
    point.normalImpulse = point.tangentImpulse = 0;
  }
}

/// Box2D would slide a character along a slope that it meets. Friction against a surface that seems
/// to move gives it the speed that a sweep would have left it.
void grip(b2Contact& solved, const Contact& contact, const Drive& drive) {
  const Vec2 normal = contact.normal();
  const bool walkable = normal.y >= drive.least_ground_normal_y;
  const bool walks = drive.ground_normal != Vec2{};
  const Vec2 deflected = deflect(drive.velocity - contact.other_velocity(), normal, 0, walkable);
  solved.SetFriction(grip_friction);
  solved.SetTangentSpeed(walks && walkable ? drive.ground_speed
                                           : dot(deflected, tangent_of(normal)));
}

/// Box2D bounces a body with the speed that it gains in the step too, so one that hops low would
/// never stop.
void stop_low_hops(b2Contact& solved, const b2Body& body) {
  constexpr float shortest_fall_s = 0.07F;
  const float gravity = std::abs(body.GetWorld()->GetGravity().y * body.GetGravityScale());
  solved.SetRestitutionThreshold(gravity * shortest_fall_s);
}

/// The thing, device or platform that a fixture belongs to.
BodyId owner_of(b2Fixture& fixture, const Scenery& scenery) {
  const std::uint32_t index = index_of(fixture);
  if (is_in(fixture, category::things | category::block)) return index;
  if (is_in(fixture, category::platform)) return first_platform + index;
  const auto* part = is_in(fixture, category::terrain) ? scenery.part(index) : nullptr;
  return part != nullptr ? device_id(part->device) : no_body;
}

}  // namespace

Surface surface_of(b2Fixture& fixture, const Scenery& scenery) {
  const std::uint32_t index = index_of(fixture);
  if (is_in(fixture, category::terrain)) return Surface::of(scenery.piece(index));
  if (is_in(fixture, category::platform)) return Surface::of(scenery.level().platforms[index]);
  return {is_in(fixture, category::ladder_top) ? Role::one_way : Role::solid};
}

ContactListener::ContactListener(const Scenery& scenery, const ThingStore& things,
                                 const ClassCatalogue& classes, const CharacterBodies& characters,
                                 bool filters_ghosts)
    : scenery_(scenery),
      things_(things),
      classes_(classes),
      characters_(characters),
      filters_ghosts_(filters_ghosts),
      reports_contacts_(std::ranges::any_of(classes.declared(), &ThingClass::reports_contacts)) {}

void ContactListener::PostSolve(b2Contact* solved, const b2ContactImpulse* impulse) {
  if (!reports_contacts_) return;
  for (b2Fixture* fixture : {solved->GetFixtureA(), solved->GetFixtureB()}) {
    const Thing* thing = things_.find(owner_of(*fixture, scenery_));
    if (thing == nullptr || !classes_[thing->class_id].reports_contacts) continue;
    const Contact contact(*solved, *fixture->GetBody());
    const b2Vec2* points = contact.manifold.points;
    presses_.push_back(
        {thing->id, owner_of(*contact.other, scenery_),
         from_box2d(0.5F * (points[0] + points[contact.point_count - 1])), contact.normal(),
         std::accumulate(impulse->normalImpulses, impulse->normalImpulses + impulse->count, 0.0F)});
  }
}

void ContactListener::PreSolve(b2Contact* solved, const b2Manifold* /*previous*/) {
  const Contact contact(*solved, *subject_of(*solved).GetBody());
  solved->SetEnabled(is_in(*contact.own, category::character)
                         ? allow_for_character(*solved, contact)
                         : allow_for_free_body(*solved, contact));
}

bool ContactListener::filter_out(const Contact& contact) {
  const bool ghost = filters_ghosts_ && is_ghost(contact);
  ghost_count_ += ghost ? 1 : 0;
  return ghost;
}

bool ContactListener::allow_for_character(b2Contact& solved, const Contact& contact) {
  const BodyId id = index_of(*contact.own);
  const Drive& drive = characters_[id].drive;
  if (is_in(*contact.other, category::character)) {
    const BodyId other = index_of(*contact.other);
    if (std::max(id, other) >= max_players ||
        ((drive.partners >> other) & (characters_[other].drive.partners >> id) & 1U) == 0) {
      return false;
    }
  } else if (is_in(*contact.other, category::free_body | category::block) &&
             things_[index_of(*contact.other)].owner == id) {
    return false;
  }
  // However little of the ground is underfoot, as at a ledge, the controller has found it real.
  const Vec2 normal = contact.normal();
  const bool is_ground = dot(normal, drive.ground_normal) > equal_normal;
  if (!is_ground && filter_out(contact)) return false;
  if (!is_in(*contact.other, category::scenery)) return true;

  if (surface_of(*contact.other, scenery_).is_one_way() &&
      (drive.ignores_one_ways ||
       !rests_on_one_way(contact, drive.least_ground_normal_y, one_way_character_depth_m))) {
    return false;
  }
  forget_impulses(solved);
  if (drive.grips && !is_ground && normal.y > wall_normal_y) {
    grip(solved, contact, drive);
  } else {
    solved.SetFriction(0);
  }
  return true;
}

bool ContactListener::allow_for_free_body(b2Contact& solved, const Contact& contact) {
  if (filter_out(contact) || is_beside_hinge(contact, things_[index_of(*contact.own)]))
    return false;
  if (solved.GetRestitution() > 0) stop_low_hops(solved, *contact.own->GetBody());
  const Surface surface = surface_of(*contact.other, scenery_);
  if (surface.is_one_way()) return rests_on_one_way(contact, floor_normal_y, one_way_body_depth_m);
  solved.SetTangentSpeed(contact.normal().y > floor_normal_y ? surface.belt_speed() : 0);
  return true;
}

}  // namespace seamless::sim
