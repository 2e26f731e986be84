#pragma once

#include <algorithm>
#include <utility>

#include <box2d/b2_contact.h>

#include "sim/dynamics/fixtures.hpp"

namespace seamless::sim {

/// A Box2D contact as one of its two fixtures meets it.
struct Contact {
  Contact(b2Contact& contact, const b2Body& subject)
      : own(contact.GetFixtureB()),
        other(contact.GetFixtureA()),
        point_count(contact.GetManifold()->pointCount) {
    contact.GetWorldManifold(&manifold);
    if (own->GetBody() != &subject) {
      std::swap(own, other);
      manifold.normal = -manifold.normal;
    }
  }

  /// Points out of the other fixture.
  Vec2 normal() const { return from_box2d(manifold.normal); }
  /// A loose body's spin is left out, since a ball that rolls by carries nothing along.
  Vec2 other_velocity() const {
    const b2Body& body = *other->GetBody();
    const bool sweeps = body.GetType() == b2_kinematicBody || body.GetJointList() != nullptr;
    return from_box2d(sweeps ? body.GetLinearVelocityFromWorldPoint(manifold.points[0])
                             : body.GetLinearVelocity());
  }
  Vec2 relative_velocity() const {
    return from_box2d(own->GetBody()->GetLinearVelocity()) - other_velocity();
  }
  float closing_speed() const { return -dot(normal(), relative_velocity()); }
  float depth() const {
    return -*std::min_element(manifold.separations, manifold.separations + point_count);
  }

  b2Fixture* own;
  b2Fixture* other;
  int point_count;
  b2WorldManifold manifold;
};

/// Calls `visit(b2Contact&, const b2Body& other)` for each contact that acted on `body` in the last
/// step. A contact that was disabled still claims to be touching.
template <typename Visit>
void visit_contacts(b2Body& body, Visit visit) {
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    if (edge->contact->IsTouching() && edge->contact->IsEnabled()) {
      visit(*edge->contact, *edge->other);
    }
  }
}

}  // namespace seamless::sim
