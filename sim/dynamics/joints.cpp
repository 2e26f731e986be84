#include "sim/dynamics/joints.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/tolerances.hpp"
#include "sim/core/trigonometry.hpp"
#include "sim/dynamics/free_bodies.hpp"

namespace seamless::sim {

/// One of the two bodies that a joint holds, or the level.
struct JointEnd {
  /// Null if it is gone or not loaded.
  b2Body* body = nullptr;
  b2Vec2 local_anchor{};
  float drawn_angle = 0;
  float span = 0;
  /// It hangs between two hinges, as a plank of a rope bridge or a link of a chain does.
  bool is_link = false;
};

namespace {

// Without damping, nothing that hangs would ever come to rest.
constexpr float tether_damping = 0.2F;
constexpr float hinge_damping = 0.5F;
constexpr float link_damping = 2.5F;
/// A motor lifts its own body and this much more mass at the body's tip, and then stalls.
constexpr float motor_load = 16;
constexpr float motor_acceleration_m_s2 = 100;
/// A bridge that is drawn straight has to stretch, or its tension would grow without end. This is
/// a link's spring for each unit of its mass. At twice this, the solver shakes a bridge for ever.
constexpr float link_stiffness = 36'000;
constexpr float link_settling_s = 0.1F;
/// A lighter link would be no match for a player, whose mass is about 1.
constexpr float least_link_mass = 0.5F;

template <typename Definition>
void tie(Definition& definition, const JointEnd& a, const JointEnd& b, float damping) {
  definition.bodyA = a.body;
  definition.bodyB = b.body;
  definition.localAnchorA = a.local_anchor;
  definition.localAnchorB = b.local_anchor;
  a.body->GetWorld()->CreateJoint(&definition);
  for (b2Body* body : {a.body, b.body}) {
    body->SetLinearDamping(std::max(body->GetLinearDamping(), damping));
    body->SetAngularDamping(body->GetLinearDamping());
  }
}

void tie_tether(const LevelJoint& joint, const JointEnd& first, const JointEnd& second) {
  b2DistanceJointDef tether;
  tether.collideConnected = true;
  tether.length = tether.maxLength = length(joint.first_anchor - joint.second_anchor);
  tie(tether, second, first, tether_damping);
}

void tie_hinge(const LevelJoint& joint, const JointEnd& first, const JointEnd& second) {
  // Angles are stored within one turn, so the limits count from the nearest like of the drawn one.
  const float between = first.body->GetAngle() - second.body->GetAngle();
  b2RevoluteJointDef hinge;
  hinge.collideConnected = joint.second == no_body;
  hinge.referenceAngle =
      between - std::remainder(between - (first.drawn_angle - second.drawn_angle), 2 * half_turn);
  hinge.enableLimit = joint.limited;
  hinge.lowerAngle = joint.limited ? joint.min_angle : 0;
  hinge.upperAngle = joint.limited ? joint.max_angle : 0;
  hinge.enableMotor = joint.spin != 0;
  hinge.motorSpeed = joint.spin;
  hinge.maxMotorTorque =
      (first.body->GetMass() + motor_load) * motor_acceleration_m_s2 * first.span / 2;
  tie(hinge, second, first, hinge_damping);
}

/// Box2D's wheel joint is a hinge with a spring along one axis: here, along the link.
void tie_link(const LevelJoint& joint, const JointEnd& link, const JointEnd& other) {
  b2WheelJointDef hinge;
  hinge.collideConnected = joint.second == no_body;
  hinge.localAxisA = link.local_anchor;
  hinge.localAxisA.Normalize();
  hinge.stiffness = link_stiffness * link.body->GetMass();
  hinge.damping = hinge.stiffness * link_settling_s;
  tie(hinge, link, other, hinge_damping);
}

}  // namespace

bool Joints::is_link(const Body& thing) const {
  if (group_of(thing).empty()) return false;
  const Vec2 centre = level_.level.crates[thing.id - max_players].position;
  const auto hangs_freely = [&](std::uint32_t index) {
    const LevelJoint& joint = level_.level.joints[index];
    return joint.role == Role::hinge && !joint.limited && joint.spin == 0 &&
           length(joint.first_anchor - centre) > seam_height_m;
  };
  const auto joints = level_.devices.joints_of(thing.id);
  return joints.size() == 2 && std::ranges::all_of(joints, hangs_freely);
}

void Joints::steady(const Body& thing, b2Body& body) const {
  if (!is_link(thing)) return;
  b2MassData mass{.mass = std::max(body.GetMass(), least_link_mass), .center = {0, 0}};
  // Its mass is at its ends. Links that turn more easily zigzag faster than a step can follow.
  mass.I = mass.mass * dot(thing.size, thing.size) / 4;
  body.SetMassData(&mass);
  body.SetLinearDamping(link_damping);
  body.SetAngularDamping(link_damping);
}

JointEnd Joints::end_at(BodyId id, Vec2 anchor, const FreeBodies& bodies) const {
  if (id == no_body) return {&terrain_, to_box2d(anchor)};
  const Thing* thing = things_.find(ThingId{id, 0});
  if (thing == nullptr) return {};
  const Crate& drawn = level_.level.crates[id - max_players];
  return {bodies.body(id), to_box2d(rotated(anchor - drawn.position, direction_of(-drawn.angle))),
          drawn.angle, length(drawn.size), is_link(*thing)};
}

void Joints::attach(const Body& thing, const FreeBodies& bodies) const {
  if (group_of(thing).empty()) return;
  for (const std::uint32_t index : level_.devices.joints_of(thing.id)) {
    const LevelJoint& joint = level_.level.joints[index];
    const JointEnd first = end_at(joint.first, joint.first_anchor, bodies);
    const JointEnd second = end_at(joint.second, joint.second_anchor, bodies);
    if (first.body == nullptr || second.body == nullptr) continue;
    if (joint.role == Role::tether) {
      tie_tether(joint, first, second);
    } else if (first.is_link) {
      tie_link(joint, first, second);
    } else if (second.is_link) {
      tie_link(joint, second, first);
    } else {
      tie_hinge(joint, first, second);
    }
  }
}

bool is_beside_hinge(const Contact& contact, const Body& thing) {
  const float clearance = std::min(thing.size.x, thing.size.y) + seam_height_m;
  for (const b2JointEdge* edge = contact.own->GetBody()->GetJointList(); edge != nullptr;
       edge = edge->next) {
    if (edge->joint->GetType() == e_distanceJoint || edge->other != contact.other->GetBody()) {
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
