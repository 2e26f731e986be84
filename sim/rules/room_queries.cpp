// The parts of a Room that ask what is in the way, and what is in an area.
#include <algorithm>
#include <stdexcept>

#include "sim/core/shape.hpp"
#include "sim/level/validate.hpp"
#include "sim/rules/room_state.hpp"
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
void visit_things(const Room::State& state, const QueryFilter& filter, const Box& area,
                  Visit visit) {
  const std::size_t ticks_ago =
      filter.as_seen_by < max_players ? state.inputs[filter.as_seen_by].view_lag : 0;
  for (const Body& now : state.world.bodies()) {
    const bool is_sensor = (*state.world.classes())[now.class_id].sensor;
    const bool passes =
        now.is_player() ? filter.players : (is_sensor ? filter.sensors : filter.things);
    if (!passes || now.id == filter.ignore) continue;
    const std::optional<Body> seen =
        state.history.rewound(now, now.id == filter.as_seen_by ? 0 : ticks_ago);
    if (seen && bounds_of(*seen).overlaps(area)) visit(*seen);
  }
}

}  // namespace

std::optional<CastHit> Room::cast(const ShapeCast& cast) const {
  check_position(cast.to);
  const Convex shape = shape_at(cast.from, cast.size, cast.shape);
  const Vec2 move = cast.to - cast.from;
  std::optional<CastHit> first;
  if (cast.filter.scenery) first = state_.world.cast_on_scenery(shape, move, cast.filter.ignore);
  const Box area = enclose(shape.bounds(), shape.bounds().moved(move));
  visit_things(state_, cast.filter, area, [&](const Body& body) {
    const std::optional<Touch> touch = sweep(shape, move, Convex::of(body));
    if (!touch || (first && first->fraction <= touch->time)) return;
    first = {body.id, touch->point, touch->normal, touch->time};
  });
  return first;
}

std::vector<BodyId> Room::query(const AreaQuery& area) const {
  const Convex shape = shape_at(area.centre, area.size, area.shape);
  std::vector<BodyId> ids;
  visit_things(state_, area.filter, shape.bounds(), [&](const Body& body) {
    if (sweep(shape, {}, Convex::of(body))) ids.push_back(body.id);
  });
  if (!area.filter.scenery) return ids;
  for (const BodyId id : state_.world.scenery_in(shape)) {
    const std::optional<DeviceState> state = device(id, area.filter.as_seen_by);
    const bool is_gone =
        state && !state->active && level().devices[id - first_device].role != Role::switch_zone;
    if (id != area.filter.ignore && !is_gone) ids.push_back(id);
  }
  return ids;
}

}  // namespace seamless::sim
