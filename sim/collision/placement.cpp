#include "sim/collision/placement.hpp"

#include <algorithm>

#include "sim/collision/convex.hpp"
#include "sim/collision/free_place.hpp"
#include "sim/core/thing.hpp"
#include "sim/core/trigonometry.hpp"

namespace seamless::sim {
namespace {

/// Calls `visit(polygon, offset, surface)` for the terrain and platforms that may overlap `area`.
template <typename Visit>
void visit_scenery(Scenery& scenery, const Box& area, Visit visit) {
  for (const std::uint32_t index : scenery.pieces_in(area)) {
    const Piece& piece = scenery.piece(index);
    visit(piece.shape, Vec2{}, Surface::of(piece));
  }
  for (std::uint32_t index = 0; index < scenery.platform_count(); ++index) {
    if (!scenery.platform_range(index).overlaps(area)) continue;
    const Platform& platform = scenery.level().platforms[index];
    const PlatformPoses::Pose& pose = scenery.platform_pose(index);
    for (const Polygon& drawn : platform.shapes) {
      const Polygon shape = placed(drawn, pose.pivot, pose.angle, {});
      if (shape.bounds().moved(pose.to).overlaps(area))
        visit(shape, pose.to, Surface::of(platform));
    }
  }
}

/// How deep a circle round the origin is inside a polygon.
float circle_depth(const Polygon& shape, float radius) {
  const float centre_depth = Obstacle(shape, {}, {}).depth({});
  if (centre_depth >= 0) return radius + centre_depth;
  float nearest = infinity;
  Vec2 previous = shape.vertices().back();
  for (const Vec2 vertex : shape.vertices()) {
    const Vec2 edge = previous - vertex;
    const float share = std::clamp(-dot(vertex, edge) / dot(edge, edge), 0.0F, 1.0F);
    nearest = std::min(nearest, length(vertex + edge * share));
    previous = vertex;
  }
  return radius - nearest;
}

/// For a shape that is given in the body's own frame.
float depth_in(const Polygon& shape, const Body& body) {
  if (body.shape == ShapeKind::circle) return circle_depth(shape, body.size.x / 2);
  if (body.outline != nullptr) return overlap_depth(*body.outline, shape);
  return Obstacle(shape, {}, body.size * 0.5F).depth({});
}

/// Where the centre may go, relative to where it is. Under the level is free, but of no use.
Box places_in_level(const Level& level, const Body& body) {
  const Box box = bounds_of(body);
  return Box{-box.min, {level.size.x - box.max.x, infinity}}.grown(graze_m);
}

}  // namespace

float Placement::depth(const Body& body) const {
  // In the body's own frame, even a tumbling crate is an upright box.
  const Vec2 axis = direction_of(body.angle);
  float deepest = -infinity;
  visit_scenery(scenery_, bounds_of(body), [&](Polygon shape, Vec2 offset, Surface surface) {
    if (surface.is_one_way()) return;
    for (Vec2& point : std::span(shape.points.data(), shape.count)) {
      const Vec2 relative = point + offset - body.position;
      point = {dot(axis, relative), cross(axis, relative)};
    }
    deepest = std::max(deepest, depth_in(shape, body));
  });
  return deepest;
}

bool Placement::rests_on_terrain(const Body& body) const {
  if (body.angle != 0 || body.shape != ShapeKind::box) return false;
  const Box box = bounds_of(body);
  const float beside_centre = body.size.x / 4;
  bool held_left = false;
  bool held_right = false;
  for (const std::uint32_t index : scenery_.pieces_in(box.grown(graze_m))) {
    const Piece& piece = scenery_.piece(index);
    if (piece.speed != 0) return false;
    if (piece.role != Role::one_way &&
        Obstacle(piece.shape, body.position, body.size * 0.5F).depth({}) > graze_m) {
      return false;
    }
    const Obstacle surface(piece.shape, {body.position.x, box.min.y}, {});
    const auto holds = [&](float x) {
      return surface.depth({x, -graze_m / 4}) >= 0 && surface.depth({x, graze_m / 4}) < 0;
    };
    held_left = held_left || holds(-beside_centre);
    held_right = held_right || holds(beside_centre);
  }
  return held_left && held_right;
}

bool Placement::is_lost(const Body& body) const {
  constexpr float margin_m = 2;
  constexpr float sky_m = 200;
  const Box world{{}, scenery_.level().size + Vec2{0, sky_m}};
  return !world.grown(margin_m).overlaps(Box::around(body.position, body.size));
}

void Placement::sweep(Body& body, Vec2 move) {
  const Hit hit = gather(body, bounds_of(body).grown(length(move))).sweep({}, move);
  body.position += move * (hit ? hit.distance : 1);
}

Placement::Result Placement::move_out(Body& body) {
  if (body.has(body_flag::passing_through) || depth(body) <= graze_m) return Result::clear;
  const Box allowed = places_in_level(scenery_.level(), body);
  const Box box = bounds_of(body);

  const float bump = short_move_m + graze_m;
  if (const auto place = bump_out(gather(body, box.grown(bump)), bump, allowed)) {
    body.position += *place;
    return Result::clear;
  }
  const auto place =
      nearest_free_place(gather(body, box.grown(eject_radius_)), eject_radius_, allowed);
  if (!place) return Result::buried;
  body.position += *place;
  ++body.warps;
  return Result::ejected;
}

Placement::Result Placement::force_out(Body& body) {
  if (const Result result = move_out(body); result != Result::buried) return result;
  Box column = bounds_of(body);
  column.max.y = infinity;
  body.position.y += gather(body, column).way_out({}, {0, 1}, infinity);
  return Result::ejected;
}

/// The scenery within `area`, as obstacles to the body's bounding box.
const Surroundings& Placement::gather(const Body& body, const Box& area) {
  around_.obstacles.clear();
  around_.half_size = bounds_of(body).size() * 0.5F;
  visit_scenery(scenery_, area, [&](const Polygon& shape, Vec2 offset, Surface surface) {
    around_.obstacles.emplace_back(shape, body.position - offset, around_.half_size).surface =
        surface;
  });
  return around_;
}

}  // namespace seamless::sim
