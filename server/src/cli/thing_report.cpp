#include "cli/thing_report.hpp"

#include <charconv>
#include <cmath>

#include "service/json.hpp"
#include "sim/level/device_window.hpp"
#include "sim/level/joint_ends.hpp"

namespace seamless::server {
namespace {

double rounded(double value) { return std::round(value * 1e5) / 1e5; }

/// Tiled's ids are numbers, and LDtk's are text.
Json editor_id(const std::string& id) {
  std::uint32_t number = 0;
  const char* end = id.data() + id.size();
  const auto parsed = std::from_chars(id.data(), end, number);
  return parsed.ec == std::errc{} && parsed.ptr == end ? Json(number) : Json(id);
}

Json describe(const sim::StateView& view, const sim::Body& body, bool solid) {
  Json json{{"id", body.id}};
  if (const std::uint32_t object = view.object_of(body); object != sim::no_object) {
    // What was painted as tiles has no id in the editor.
    const std::string& id = view.compiled.level.objects[object].id;
    if (!id.empty()) json["object"] = editor_id(id);
  }
  json["class"] = view.classes[body.class_id].name;
  json["x"] = rounded(body.position.x);
  json["y"] = rounded(body.position.y);
  json["angle"] = rounded(body.angle);
  json["solid"] = solid;
  return json;
}

}  // namespace

std::string things_json(const sim::World& world, sim::PlayerId player) {
  const sim::StateView view = world.view();
  const sim::Level& level = view.compiled.level;
  Json things = Json::array();
  const auto add_scenery = [&](std::size_t id, bool solid) -> Json& {
    const auto body =
        view.scenery_body(static_cast<sim::BodyId>(id), static_cast<double>(world.tick()));
    return things.emplace_back(describe(view, body.value(), solid));
  };

  for (const sim::Body& body : world.bodies()) {
    if (body.is_player()) continue;
    things.push_back(describe(view, body, !view.classes[body.class_id].sensor));
  }
  for (std::uint32_t index = 0; index < level.devices.size(); ++index) {
    const sim::Role role = level.devices[index].role;
    const bool active = view.device(index, world.tick(), player).active;
    if (role == sim::Role::pickup && !active) continue;
    add_scenery(sim::device_id(index), active && is_solid_device(role))["active"] = active;
  }
  for (std::size_t index = 0; index < level.platforms.size(); ++index) {
    add_scenery(sim::first_platform + index, true);
  }
  for (std::size_t index = 0; index < level.moving_hazards.size(); ++index) {
    add_scenery(sim::first_moving_hazard + index, false);
  }
  return to_text(things);
}

sim::Level level_as_it_stands(const sim::World& world, sim::PlayerId player) {
  const sim::StateView view = world.view();
  const sim::Level& drawn = view.compiled.level;
  sim::Level level = drawn;
  for (const sim::Body& body : world.bodies()) {
    if (!view.is_from_level(body)) continue;
    sim::Crate& crate = level.crates[body.id - sim::max_players];
    crate.position = body.position;
    crate.angle = body.angle;
  }
  for (sim::LevelJoint& joint : level.joints) {
    if (const auto ends = joint_ends(drawn, joint, world.bodies())) {
      joint.first_anchor = ends->front();
      joint.second_anchor = ends->back();
    }
  }
  for (std::uint32_t index = 0; index < level.devices.size(); ++index) {
    level.devices[index].starts_off = !view.device(index, world.tick(), player).active;
  }
  return level;
}

}  // namespace seamless::server
