#include "sim/world/contact_filter.hpp"

#include <algorithm>

#include <box2d/b2_contact.h>

#include "sim/world/fixtures.hpp"

namespace seamless::sim {
namespace {

/// A contact, with the normal pointing from `first` to `second`. Scenery is always first.
struct Meeting {
  explicit Meeting(b2Contact& contact)
      : first(contact.GetFixtureA()),
        second(contact.GetFixtureB()),
        point_count(contact.GetManifold()->pointCount) {
    contact.GetWorldManifold(&manifold);
    if (is(second, category::scenery)) {
      std::swap(first, second);
      manifold.normal = -manifold.normal;
    }
  }

  static bool is(const b2Fixture* fixture, std::uint16_t categories) {
    return (fixture->GetFilterData().categoryBits & categories) != 0;
  }
  float closing_speed() const {
    return b2Dot(manifold.normal,
                 first->GetBody()->GetLinearVelocity() - second->GetBody()->GetLinearVelocity());
  }
  float depth() const {
    return -*std::min_element(manifold.separations, manifold.separations + point_count);
  }

  b2Fixture* first;
  b2Fixture* second;
  int point_count;
  b2WorldManifold manifold;
};

/// Brian Semrau's rule. Resting bodies overlap a little, so one that slides on to the next tile
/// meets a sliver of that tile's side. A real wall gives a longer contact.
bool is_ghost(const Meeting& meeting) {
  constexpr float sliver_m = 4 * b2_linearSlop;
  const auto& points = meeting.manifold.points;
  return meeting.point_count == 2 &&
         b2DistanceSquared(points[0], points[1]) < sliver_m * sliver_m &&
         meeting.closing_speed() >= 0;
}

/// Whether `other` is all but outside some face of `fixture` that does not look along `normal`.
bool barely_reaches(const b2Fixture& fixture, const b2Fixture& other, b2Vec2 normal) {
  constexpr float same_direction = 0.98F;
  constexpr float barely_m = 3 * b2_linearSlop;
  const auto& shape = *static_cast<const b2PolygonShape*>(fixture.GetShape());
  const auto& other_shape = *static_cast<const b2PolygonShape*>(other.GetShape());
  const b2Transform& pose = fixture.GetBody()->GetTransform();
  const b2Transform relative = b2MulT(pose, other.GetBody()->GetTransform());
  for (int face = 0; face < shape.m_count; ++face) {
    if (b2Dot(b2Mul(pose.q, shape.m_normals[face]), normal) > same_direction) continue;
    float gap = b2_maxFloat;
    for (const b2Vec2& vertex : std::span(other_shape.m_vertices, other_shape.m_count)) {
      gap = std::min(
          gap, b2Dot(shape.m_normals[face], b2Mul(relative, vertex) - shape.m_vertices[face]));
    }
    if (gap > shape.m_radius + other_shape.m_radius - barely_m) return true;
  }
  return false;
}

/// The same sliver on a slope, where the next piece begins with a point and not with a side. The
/// body catches it corner to corner, so it is nearly clear in a second direction too.
bool is_corner_ghost(const Meeting& meeting) {
  return meeting.point_count == 1 && Meeting::is(meeting.first, category::scenery) &&
         meeting.closing_speed() >= 0 &&
         (barely_reaches(*meeting.first, *meeting.second, meeting.manifold.normal) ||
          barely_reaches(*meeting.second, *meeting.first, -meeting.manifold.normal));
}

/// Whether the body is on top of a one-way, and not on its way through.
bool rests_on_one_way(const Meeting& meeting) {
  constexpr float rising_m_s = 0.5F;
  // A player drops through by being moved down. A crate may be hammered down by others.
  const float deepest_m = Meeting::is(meeting.second, category::player) ? 0.025F : 0.1F;
  return meeting.manifold.normal.y > 0.5F && meeting.depth() < deepest_m &&
         meeting.closing_speed() > -rising_m_s;
}

}  // namespace

void ContactFilter::PreSolve(b2Contact* contact, const b2Manifold* /*previous*/) {
  const Meeting meeting(*contact);
  const std::uintptr_t first = meeting.first->GetUserData().pointer;
  if (filter_ghosts_ && (is_ghost(meeting) || is_corner_ghost(meeting))) {
    contact->SetEnabled(false);
    ++ghost_count_;
  } else if (Meeting::is(meeting.first, category::one_way)) {
    contact->SetEnabled(rests_on_one_way(meeting));
  } else if (Meeting::is(meeting.first, category::terrain)) {
    const Piece& piece = terrain_[first];
    const bool carries = piece.role == Role::conveyor && meeting.manifold.normal.y > 0.5F;
    contact->SetTangentSpeed(carries ? piece.speed : 0);
  } else if (Meeting::is(meeting.first, category::player) &&
             Meeting::is(meeting.second, category::player)) {
    contact->SetEnabled(are_partners(first, meeting.second->GetUserData().pointer));
  }
}

}  // namespace seamless::sim
