#include "sim/collision/scenery_queries.hpp"

#include <algorithm>

#include "sim/core/tolerances.hpp"
#include "sim/level/device_window.hpp"
#include "sim/level/surface.hpp"

namespace seamless::sim {
namespace {

/// Calls `visit(id, polygon, surface)` for the terrain and platforms that may overlap `area`.
template <typename Visit>
void visit_solids(Scenery& scenery, const Box& area, Visit visit) {
  for (const std::uint32_t index : scenery.pieces_in(area)) {
    const DeviceIndex::Part* part = scenery.part(index);
    const Piece& piece = scenery.piece(index);
    visit(part != nullptr ? device_id(part->device) : no_body, piece.shape, Surface::of(piece));
  }
  for (std::uint32_t index = 0; index < scenery.platform_count(); ++index) {
    if (!scenery.platform_range(index).overlaps(area)) continue;
    const Platform& platform = scenery.level().platforms[index];
    for (const Polygon& shape : platform.shapes) {
      visit(first_platform + index, scenery.platform_pose(index).place(shape),
            Surface::of(platform));
    }
  }
}

/// A shape that slides along a floor touches every tile of it, and is stopped by none.
Convex without_skin(const Convex& shape) {
  if (shape.core.count == 1) return {shape.core, std::max(shape.radius - graze_m, 0.0F)};
  const Box box = shape.bounds();
  return {Polygon::of(box.grown(-std::min({graze_m, box.size().x / 4, box.size().y / 4})))};
}

}  // namespace

std::optional<CastHit> cast_on(Scenery& scenery, const Convex& shape, Vec2 move, BodyId ignore) {
  std::optional<CastHit> first;
  const Convex core = without_skin(shape);
  const Box area = enclose(shape.bounds(), shape.bounds().moved(move));
  visit_solids(scenery, area, [&](BodyId id, const Polygon& solid, Surface surface) {
    const std::optional<Touch> deep = sweep(core, move, {solid});
    if (!deep || (id == ignore && id != no_body)) return;
    const Touch touch = sweep(shape, move, {solid}).value_or(*deep);
    const bool from_above =
        deep->time > 0 && deep->normal.y > floor_normal_y && dot(move, deep->normal) < 0;
    if ((surface.is_one_way() && !from_above) || (first && first->fraction <= touch.time)) return;
    first = {id, touch.point, deep->normal, touch.time};
  });
  return first;
}

std::vector<BodyId> parts_in(Scenery& scenery, const Convex& area) {
  std::vector<BodyId> ids;
  const auto consider = [&](BodyId id, const Polygon& shape, Surface = {}) {
    if (id != no_body && sweep(area, {}, {shape})) ids.push_back(id);
  };
  visit_solids(scenery, area.bounds(), consider);
  for (const std::uint32_t index : scenery.device_areas_in(area.bounds())) {
    for (const Polygon& shape : scenery.level().devices[index].shapes) {
      consider(device_id(index), shape);
    }
  }
  PlatformPoses& hazards = scenery.moving_hazards();
  for (std::uint32_t index = 0; index < hazards.count(); ++index) {
    if (!hazards.range(index).overlaps(area.bounds())) continue;
    for (const Polygon& shape : scenery.level().moving_hazards[index].shapes) {
      consider(first_moving_hazard + index, hazards.pose(index, scenery.tick).place(shape));
    }
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

}  // namespace seamless::sim
