#include "sim/collision/convex.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/core/shape.hpp"
#include "sim/core/tolerances.hpp"

namespace seamless::sim {
namespace {

/// Calls `visit(start, direction, length)` for each edge. Its normal is `tangent_of(direction)`.
template <typename Visit>
void visit_edges(const Polygon& polygon, Visit visit) {
  Vec2 start = polygon.vertices().back();
  for (const Vec2 end : polygon.vertices()) {
    if (const float size = length(end - start); size > 0) {
      visit(start, (end - start) * (1 / size), size);
    }
    start = end;
  }
}

float extent_along(const Polygon& polygon, Vec2 direction) {
  float extent = -infinity;
  for (const Vec2 vertex : polygon.vertices()) extent = std::max(extent, dot(vertex, direction));
  return extent;
}

/// Calls `visit(normal, gap)` for each axis that could separate the two. Normals leave `target`.
template <typename Visit>
void visit_axes(const Polygon& mover, const Polygon& target, Visit visit) {
  const auto visit_axis = [&](Vec2 normal) {
    visit(normal, -extent_along(mover, -normal) - extent_along(target, normal));
  };
  visit_edges(target, [&](Vec2, Vec2 direction, float) { visit_axis(tangent_of(direction)); });
  visit_edges(mover, [&](Vec2, Vec2 direction, float) { visit_axis(-tangent_of(direction)); });
}

/// The middle of where two polygons that meet along `normal` face each other.
Vec2 meeting_point(const Polygon& mover, const Polygon& target, Vec2 normal) {
  const Vec2 tangent = tangent_of(normal);
  const auto foremost_span = [tangent](const Polygon& polygon, Vec2 forwards) {
    const float front = extent_along(polygon, forwards) - graze_m;
    std::pair span{infinity, -infinity};
    for (const Vec2 vertex : polygon.vertices()) {
      if (dot(vertex, forwards) < front) continue;
      const float along = dot(vertex, tangent);
      span = {std::min(span.first, along), std::max(span.second, along)};
    }
    return span;
  };
  const auto [mover_low, mover_high] = foremost_span(mover, -normal);
  const auto [target_low, target_high] = foremost_span(target, normal);
  const float middle = (std::max(mover_low, target_low) + std::min(mover_high, target_high)) / 2;
  return normal * extent_along(target, normal) + tangent * middle;
}

std::optional<Touch> sweep_polygon(const Polygon& mover, Vec2 move, const Polygon& target) {
  float enter = -infinity;
  float leave = 1;
  Vec2 normal{0, 1};
  visit_axes(mover, target, [&](Vec2 axis, float gap) {
    const float rate = dot(move, axis);
    if (rate > 0) leave = std::min(leave, -gap / rate);
    // Among the axes that do not separate them, the gap itself finds the shallowest.
    const float entry = gap <= 0 ? gap : (rate < 0 ? gap / -rate : infinity);
    if (entry <= enter) return;
    enter = entry;
    normal = axis;
  });
  const float time = std::max(enter, 0.0F);
  if (time > leave) return std::nullopt;
  return Touch{time, normal, meeting_point(placed(mover, {}, 0, move * time), target, normal)};
}

std::optional<Touch> circle_overlap(Vec2 centre, float radius, const Polygon& target) {
  Touch nearest{.normal = {0, 1}, .point = target.points[0]};
  bool inside = target.count > 2;
  float least = target.count > 2 ? infinity : length(centre - nearest.point);
  visit_edges(target, [&](Vec2 start, Vec2 direction, float size) {
    inside = inside && dot(centre - start, tangent_of(direction)) <= 0;
    const Vec2 point = start + direction * std::clamp(dot(centre - start, direction), 0.0F, size);
    if (length(centre - point) >= least) return;
    least = length(centre - point);
    nearest = {0, tangent_of(direction), point};
  });
  if (!inside && least > radius) return std::nullopt;
  if (!inside && least > 0) nearest.normal = (centre - nearest.point) * (1 / least);
  return nearest;
}

std::optional<Touch> sweep_circle(Vec2 centre, float radius, Vec2 move, const Polygon& target) {
  if (const auto at_start = circle_overlap(centre, radius, target)) return at_start;
  std::optional<Touch> first;
  const auto consider = [&](float time, Vec2 normal) {
    if (time < 0 || time > (first ? first->time : 1)) return;
    first = {time, normal, centre + move * time - normal * radius};
  };
  visit_edges(target, [&](Vec2 start, Vec2 direction, float size) {
    const Vec2 normal = tangent_of(direction);
    if (dot(move, normal) >= 0) return;
    const float time = (dot(centre - start, normal) - radius) / -dot(move, normal);
    const float along = dot(centre + move * time - start, direction);
    if (along >= -rounding_m && along <= size + rounding_m) consider(time, normal);
  });
  const float distance = length(move);
  if (radius == 0 || distance == 0) return first;
  for (const Vec2 corner : target.vertices()) {
    const float aside = cross(move, corner - centre) / distance;
    if (std::abs(aside) > radius) continue;
    const float ahead = dot(move, corner - centre) / distance;
    const float time = (ahead - std::sqrt(radius * radius - aside * aside)) / distance;
    consider(time, (centre + move * time - corner) * (1 / radius));
  }
  return first;
}

}  // namespace

Convex Convex::of(const Body& body) {
  if (body.shape == ShapeKind::circle) return circle(body.position, body.size.x / 2);
  return {outline(body)};
}

Convex Convex::moved(Vec2 offset) const { return {placed(core, {}, 0, offset), radius}; }

std::optional<Touch> sweep(const Convex& mover, Vec2 move, const Convex& target) {
  const float radius = mover.radius + target.radius;
  std::optional<Touch> touch;
  if (mover.core.count == 1) {
    touch = sweep_circle(mover.core.points[0], radius, move, target.core);
    if (touch) touch->point += touch->normal * target.radius;
  } else if (target.core.count == 1) {
    touch = sweep_circle(target.core.points[0], radius, -move, mover.core);
    if (touch) touch = {touch->time, -touch->normal, touch->point + move * touch->time};
  } else {
    touch = sweep_polygon(mover.core, move, target.core);
  }
  return touch;
}

float overlap_depth(const Polygon& a, const Polygon& b) {
  float depth = infinity;
  visit_axes(a, b, [&depth](Vec2, float gap) { depth = std::min(depth, -gap); });
  return depth;
}

}  // namespace seamless::sim
