#include "sim/character/vicinity.hpp"

#include <algorithm>

namespace seamless::sim {

void Vicinity::refresh(const Box& needed, Scenery& scenery, const FreeBodies& bodies) {
  constexpr float margin_m = 3;
  area_ = needed.grown(margin_m);
  revision_ = bodies.revision() + scenery.revision();
  entries_.clear();

  const Level& level = scenery.level();
  for (const std::uint32_t index : scenery.zones_in(area_)) {
    for (const Polygon& shape : level.zones[index].shapes) {
      if (shape.bounds().overlaps(area_)) add(shape, index, Kind::zone, level.zones[index].role);
    }
  }
  add_ladder_tops();
  for (const std::uint32_t index : scenery.pieces_in(area_)) {
    add(scenery.piece(index).shape, index, Kind::piece, scenery.piece(index).role);
  }
  for (std::uint32_t index = 0; index < scenery.platform_count(); ++index) {
    const Box& range = scenery.platform_range(index);
    if (overlap(range, area_)) entries_.push_back({range, index, Kind::platform});
  }
  bodies.visit_in(area_, [&](BodyId id) {
    entries_.push_back({bodies.bounds(id), id, Kind::free_body});
  });
  for (const std::uint32_t index : scenery.device_areas_in(area_)) {
    for (const Polygon& shape : level.devices[index].shapes) {
      if (shape.bounds().overlaps(area_))
        add(shape, index, Kind::device, level.devices[index].role);
    }
  }
  for (std::uint32_t index = 0; index < scenery.moving_hazards().count(); ++index) {
    const Box& range = scenery.moving_hazards().range(index);
    if (overlap(range, area_)) entries_.push_back({range, index, Kind::moving_hazard});
  }
}

void Vicinity::add(const Polygon& shape, std::uint32_t index, Kind kind, Role role) {
  const Box box = shape.bounds();
  const auto is_corner = [&box](Vec2 point) {
    return (point.x == box.min.x || point.x == box.max.x) &&
           (point.y == box.min.y || point.y == box.max.y);
  };
  const bool upright = shape.count == 4 && std::ranges::all_of(shape.vertices(), is_corner);
  entries_.push_back({box, index, kind, role, upright, &shape});
}

/// The top of a ladder is a one-way, unless more ladder follows.
void Vicinity::add_ladder_tops() {
  const std::size_t count = entries_.size();
  for (std::size_t index = 0; index < count; ++index) {
    Entry top = entries_[index];
    if (top.role != Role::ladder) continue;
    const Vec2 above{top.bounds.centre().x, top.bounds.max.y + seam_height_m};
    const auto continues = [above](const Entry& other) {
      return other.role == Role::ladder && other.bounds.contains({above, above});
    };
    if (std::ranges::any_of(entries_, continues)) continue;
    top.kind = Kind::ladder_top;
    top.role = Role::one_way;
    entries_.push_back(top);
  }
}

}  // namespace seamless::sim
