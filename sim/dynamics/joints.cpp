#include "sim/dynamics/joints.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/tolerances.hpp"
#include "sim/core/trigonometry.hpp"
#include "sim/dynamics/free_bodies.hpp"

namespace seamless::sim {

/// One of the two bodies that a joint holds, or the level.
struct Joints::End {
  /// Null if it is gone or not loaded.
  b2Body* body = nullptr;
  b2Vec2 local_anchor{};
  float drawn_angle = 0;
  float span = 0;
};

namespace {

/// Without it, a rope bridge would never come to rest.
constexpr float hinge_damping = 0.5F;
/// A motor lifts its own body and this much more mass at the body's tip, and then stalls.
constexpr float motor_load = 16;
constexpr float motor_acceleration_m_s2 = 100;

}  // namespace

Joints::End Joints::end_at(BodyId id, Vec2 anchor, const FreeBodies& bodies) const {
  if (id == no_body) return {&terrain_, to_box2d(anchor)};
  const Crate& drawn = level_.level.crates[id - max_players];
  return {things_.find(ThingId{id, 0}) != nullptr ? bodies.body(id) : nullptr,
          to_box2d(rotated(anchor - drawn.position, direction_of(-drawn.angle))), drawn.angle,
          length(drawn.size)};
}

void Joints::attach(const Body& thing, const FreeBodies& bodies) const {
  if (group_of(thing).empty()) return;
  b2World& world = *terrain_.GetWorld();
  for (const std::uint32_t index : level_.devices.joints_of(thing.id)) {
    const LevelJoint& joint = level_.level.joints[index];
    const End first = end_at(joint.first, joint.first_anchor, bodies);
    const End second = end_at(joint.second, joint.second_anchor, bodies);
    if (first.body == nullptr || second.body == nullptr) continue;
    const auto tie = [&](auto& definition) {
      definition.bodyA = second.body;
      definition.bodyB = first.body;
      definition.localAnchorA = second.local_anchor;
      definition.localAnchorB = first.local_anchor;
      definition.collideConnected = joint.role == Role::tether || joint.second == no_body;
      world.CreateJoint(&definition);
    };
    if (joint.role == Role::tether) {
      b2DistanceJointDef tether;
      tether.length = tether.maxLength = length(joint.first_anchor - joint.second_anchor);
      tie(tether);
      continue;
    }
    // Angles are stored within one turn, so the limits count from the nearest like of the drawn
    // one.
    const float between = first.body->GetAngle() - second.body->GetAngle();
    b2RevoluteJointDef hinge;
    hinge.referenceAngle =
        between - std::remainder(between - (first.drawn_angle - second.drawn_angle), 2 * half_turn);
    hinge.enableLimit = joint.limited;
    hinge.lowerAngle = joint.limited ? joint.min_angle : 0;
    hinge.upperAngle = joint.limited ? joint.max_angle : 0;
    hinge.enableMotor = joint.spin != 0;
    hinge.motorSpeed = joint.spin;
    hinge.maxMotorTorque =
        (first.body->GetMass() + motor_load) * motor_acceleration_m_s2 * first.span / 2;
    tie(hinge);
    for (b2Body* body : {first.body, second.body}) {
      body->SetLinearDamping(hinge_damping);
      body->SetAngularDamping(hinge_damping);
    }
  }
}

bool is_beside_hinge(const Contact& contact, const Body& thing) {
  const float clearance = std::min(thing.size.x, thing.size.y) + seam_height_m;
  for (const b2JointEdge* edge = contact.own->GetBody()->GetJointList(); edge != nullptr;
       edge = edge->next) {
    if (edge->joint->GetType() != e_revoluteJoint || edge->other != contact.other->GetBody()) {
      continue;
    }
    const auto is_near = [&](b2Vec2 point) {
      return b2Distance(point, edge->joint->GetAnchorA()) < clearance;
    };
    const b2Vec2* points = contact.manifold.points;
    if (std::all_of(points, points + contact.point_count, is_near)) return true;
  }
  return false;
}

}  // namespace seamless::sim
