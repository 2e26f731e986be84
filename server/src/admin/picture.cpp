#include "admin/picture.hpp"

#include <array>
#include <span>
#include <string_view>

#include "sim/level/joint_ends.hpp"

namespace seamless::server::admin {
namespace {

Json list_of(const auto& elements, auto&& describe) {
  Json list = Json::array();
  for (const auto& element : elements) list.push_back(describe(element));
  return list;
}

Json shape(sim::Role role, const sim::Polygon& polygon) {
  return {{"role", name(role)}, {"points", list_of(polygon.vertices(), point)}};
}

Json shapes(sim::Role role, std::span<const sim::Polygon> polygons) {
  return list_of(polygons, [&](const sim::Polygon& polygon) { return shape(role, polygon); });
}

std::string_view kind_of(const sim::Body& body, const sim::ThingClass& its_class) {
  if (body.is_player()) return "player";
  if (its_class.sensor) return "sensor";
  const bool is_crate = body.motion == sim::Motion::free && body.shape == sim::ShapeKind::box;
  return is_crate ? "crate" : "thing";
}

Json describe(const sim::Body& body, const sim::ThingClass& its_class) {
  constexpr auto shape_names = std::to_array<std::string_view>({"box", "circle", "polygon"});
  Json json{{"id", body.id},
            {"generation", body.generation},
            {"kind", kind_of(body, its_class)},
            {"class", its_class.name},
            {"shape", shape_names.at(static_cast<std::size_t>(body.shape))},
            {"position", point(body.position)},
            {"size", point(body.size)},
            {"angle", rounded(body.angle)},
            {"warps", body.warps}};
  if (body.outline != nullptr) json["outline"] = list_of(body.outline->vertices(), point);
  return json;
}

Json joints(const RoomDetail& room) {
  const sim::Level& level = room.level->level;
  Json list = Json::array();
  for (const sim::LevelJoint& joint : level.joints) {
    if (const auto ends = joint_ends(level, joint, room.bodies)) {
      list.push_back({{"role", name(joint.role)}, {"ends", list_of(*ends, point)}});
    }
  }
  return list;
}

}  // namespace

Json still_parts(const sim::Level& level) {
  Json fixed = list_of(level.terrain,
                       [](const sim::Piece& piece) { return shape(piece.role, piece.shape); });
  for (const sim::Zone& zone : level.zones) {
    for (const sim::Polygon& polygon : zone.shapes) fixed.push_back(shape(zone.role, polygon));
  }
  const auto shapes_as = [](sim::Role role) {
    return [role](const sim::Platform& mover) { return shapes(role, mover.shapes); };
  };
  const auto pivot = [](const sim::Platform& mover) { return point(mover.pivot); };
  const auto device = [](const sim::LevelDevice& each) { return shapes(each.role, each.shapes); };
  return {{"shapes", std::move(fixed)},
          {"platforms", list_of(level.platforms, shapes_as(sim::Role::moving_platform))},
          {"platform_pivots", list_of(level.platforms, pivot)},
          {"hazards", list_of(level.moving_hazards, shapes_as(sim::Role::hazard))},
          {"hazard_pivots", list_of(level.moving_hazards, pivot)},
          {"devices", list_of(level.devices, device)}};
}

Json moving_parts(const RoomDetail& room) {
  const sim::Level& level = room.level->level;
  const auto tick = static_cast<double>(room.tick);
  const auto offset = [&](const sim::Platform& mover) {
    return point(mover.offset_at(tick, room.tick_rate));
  };
  const auto angle = [&](const sim::Platform& mover) {
    return rounded(mover.angle_at(tick, room.tick_rate));
  };
  const auto body = [&](const sim::Body& each) {
    return describe(each, (*room.classes)[each.class_id]);
  };
  return {{"bodies", list_of(room.bodies, body)},
          {"platform_offsets", list_of(level.platforms, offset)},
          {"platform_angles", list_of(level.platforms, angle)},
          {"hazard_offsets", list_of(level.moving_hazards, offset)},
          {"hazard_angles", list_of(level.moving_hazards, angle)},
          {"inactive_devices", room.inactive_devices},
          {"joints", joints(room)}};
}

}  // namespace seamless::server::admin
