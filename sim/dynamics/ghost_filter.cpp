#include "sim/dynamics/ghost_filter.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_polygon_shape.h>

#include "sim/core/tolerances.hpp"

namespace seamless::sim {
namespace {

bool is_circle(const b2Fixture& fixture) { return fixture.GetType() == b2Shape::e_circle; }

/// None for a circle, which has no faces.
const b2PolygonShape* polygon_of(const b2Fixture& fixture) {
  return is_circle(fixture) ? nullptr : static_cast<const b2PolygonShape*>(fixture.GetShape());
}

/// Brian Semrau's rule. Two faces meet along a length that is only the depth to which the body has
/// sunk into the floor. A real wall gives a longer contact.
bool is_face_sliver(const Contact& contact) {
  const auto& points = contact.manifold.points;
  return b2DistanceSquared(points[0], points[1]) < sliver_m * sliver_m;
}

/// Whether `other` is all but outside some face of `fixture`, leaving out the faces whose normal is
/// more than `alike` to the contact's.
bool barely_reaches(const b2Fixture& fixture, const b2Fixture& other, b2Vec2 normal, float alike) {
  const b2PolygonShape* polygon = polygon_of(fixture);
  if (polygon == nullptr) return false;
  // A ball has no skin, and so sinks further as it lands.
  const float barely_m = is_circle(other) ? sliver_m : corner_sliver_m;
  // A proxy is any convex shape as points and a radius.
  b2DistanceProxy proxy;
  proxy.Set(other.GetShape(), 0);
  const b2Transform& pose = fixture.GetBody()->GetTransform();
  const b2Transform relative = b2MulT(pose, other.GetBody()->GetTransform());
  for (int face = 0; face < polygon->m_count; ++face) {
    const b2Vec2 face_normal = polygon->m_normals[face];
    if (b2Dot(b2Mul(pose.q, face_normal), normal) > alike) continue;
    const b2Vec2 deepest =
        b2Mul(relative, proxy.GetSupportVertex(b2MulT(relative.q, -face_normal)));
    const float gap = b2Dot(face_normal, deepest - polygon->m_vertices[face]);
    if (gap > polygon->m_radius + proxy.m_radius - barely_m) return true;
  }
  return false;
}

/// On a slope the next piece begins with a point and not with a side. The body catches it corner to
/// corner, so the two are nearly apart in a second direction too.
bool is_corner_sliver(const Contact& contact) {
  const b2Vec2 normal = contact.manifold.normal;
  // Between two free bodies, such a contact may be all that holds a pile up.
  return (is_in(*contact.other, category::scenery) || is_in(*contact.own, category::character)) &&
         (barely_reaches(*contact.other, *contact.own, normal, same_normal) ||
          barely_reaches(*contact.own, *contact.other, -normal, same_normal));
}

/// A ball meets the next tile's corner just before it is over that tile, with a normal that leans
/// back a little, and would hop. The corner that it leaves would speed it up. Either way, it is all
/// but resting on one of that corner's faces.
bool is_rolling_sliver(const Contact& contact) {
  const b2Vec2 normal = contact.manifold.normal;
  const auto meets_a_face = [](const b2Fixture& fixture, b2Vec2 outwards) {
    const b2PolygonShape* polygon = polygon_of(fixture);
    if (polygon == nullptr) return false;
    const b2Vec2 local = b2MulT(fixture.GetBody()->GetTransform().q, outwards);
    return std::any_of(polygon->m_normals, polygon->m_normals + polygon->m_count,
                       [local](b2Vec2 face) { return b2Dot(face, local) > equal_normal; });
  };
  return is_in(*contact.other, category::scenery) && !meets_a_face(*contact.other, normal) &&
         barely_reaches(*contact.other, *contact.own, normal, equal_normal);
}

}  // namespace

bool is_ghost(const Contact& contact) {
  if (is_circle(*contact.own)) return is_rolling_sliver(contact);
  // A contact that the body is leaving stops nothing, and it may be all that undoes an overlap.
  if (contact.closing_speed() < -still_speed) return false;
  return contact.point_count == 2 ? is_face_sliver(contact) : is_corner_sliver(contact);
}

}  // namespace seamless::sim
