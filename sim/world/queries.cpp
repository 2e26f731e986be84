#include "sim/world/queries.hpp"

#include <algorithm>
#include <stdexcept>

#include "sim/core/shape.hpp"
#include "sim/level/validate.hpp"
#include "sim/world/argument_checks.hpp"

namespace seamless::sim {
namespace {

Convex shape_at(Vec2 centre, Vec2 size, ShapeKind shape) {
  check_position(centre);
  require(size.x >= 0 && size.y >= 0 && within(size, 2 * level_limit::coordinate_m),
          "a size must be a number from 0 to 32 km");
  require(shape != ShapeKind::polygon, "a cast or a query takes a box or a circle");
  if (shape == ShapeKind::circle || size == Vec2{}) return Convex::circle(centre, size.x / 2);
  return {Polygon::of(Box::around(centre, size))};
}

/// Calls `visit(body)` for the players and things that pass the filter and may overlap `area`.
template <typename Visit>
void visit_things(const World& world, const QueryFilter& filter, const Rewind& rewind,
                  const Box& area, Visit visit) {
  for (const Body& now : world.bodies()) {
    const bool is_sensor = (*world.classes())[now.class_id].sensor;
    const bool passes =
        now.is_player() ? filter.players : (is_sensor ? filter.sensors : filter.things);
    if (!passes || now.id == filter.ignore) continue;
    const std::optional<Body> seen = rewind ? rewind(now) : now;
    if (seen && bounds_of(*seen).overlaps(area)) visit(*seen);
  }
}

}  // namespace

std::optional<CastHit> cast_in(const World& world, const ShapeCast& cast, const Rewind& rewind) {
  check_position(cast.to);
  const Convex shape = shape_at(cast.from, cast.size, cast.shape);
  const Vec2 move = cast.to - cast.from;
  std::optional<CastHit> first;
  if (cast.filter.scenery) first = world.cast_on_scenery(shape, move, cast.filter.ignore);
  const Box area = enclose(shape.bounds(), shape.bounds().moved(move));
  visit_things(world, cast.filter, rewind, area, [&](const Body& body) {
    const std::optional<Touch> touch = sweep(shape, move, Convex::of(body));
    if (!touch || (first && first->fraction <= touch->time)) return;
    first = {body.id, touch->point, touch->normal, touch->time};
  });
  return first;
}

std::vector<BodyId> query_in(const World& world, const AreaQuery& area, const Rewind& rewind) {
  const Convex shape = shape_at(area.centre, area.size, area.shape);
  std::vector<BodyId> ids;
  visit_things(world, area.filter, rewind, shape.bounds(), [&](const Body& body) {
    if (sweep(shape, {}, Convex::of(body))) ids.push_back(body.id);
  });
  if (!area.filter.scenery) return ids;
  for (const BodyId id : world.scenery_in(shape)) {
    const std::vector<LevelDevice>& devices = world.level().level.devices;
    const std::uint32_t index = id - first_device;
    const bool is_gone = index < devices.size() && devices[index].role != Role::switch_zone &&
                         !world.view().device(index, world.tick(), area.filter.as_seen_by).active;
    if (id != area.filter.ignore && !is_gone) ids.push_back(id);
  }
  return ids;
}

}  // namespace seamless::sim
