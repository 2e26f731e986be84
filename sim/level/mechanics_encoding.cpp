// Devices, moving hazards, free bodies and joints, to and from `schema::Mechanics`.
#include "sim/level/encoding_parts.hpp"
#include "sim/level/validate.hpp"

namespace seamless::sim::encoding {
namespace {

flatbuffers::Offset<schema::Device> write_device(Builder& builder, const LevelDevice& device,
                                                 ShapeWriter& shapes,
                                                 std::vector<std::uint32_t>& targets) {
  targets.insert(targets.end(), device.targets.begin(), device.targets.end());
  return schema::CreateDeviceDirect(
      builder, static_cast<std::uint8_t>(device.role), shapes.add(device.shapes), device.object,
      device.starts_off, static_cast<std::uint8_t>(device.surface), device.speed,
      text_field(device.kind), device.each, static_cast<std::uint32_t>(device.targets.size()),
      device.hold, device.time, device.delay, device.respawn,
      PointField(device.acceleration).get());
}

LevelDevice read_device(const schema::Device& stored, ShapeReader& shapes,
                        ListReader<std::uint32_t>& targets, TextReader& texts) {
  LevelDevice device{.role = static_cast<Role>(stored.role()),
                     .shapes = shapes.take(stored.shape_count()),
                     .object = stored.object(),
                     .starts_off = stored.starts_off(),
                     .surface = static_cast<Role>(stored.surface()),
                     .speed = stored.speed(),
                     .kind = texts.take(stored.kind()),
                     .each = stored.each(),
                     .hold = stored.hold(),
                     .time = stored.time(),
                     .delay = stored.delay(),
                     .respawn = stored.respawn(),
                     .acceleration = to_vector(stored.acceleration())};
  while (device.targets.size() < stored.target_count()) device.targets.push_back(targets.take());
  return device;
}

flatbuffers::Offset<schema::CrateDetail> write_detail(Builder& builder, const Crate& crate,
                                                      ShapeWriter& shapes) {
  if (crate.shape == ShapeKind::polygon) shapes.add({&crate.outline, 1});
  return schema::CreateCrateDetail(builder, static_cast<std::uint8_t>(crate.shape),
                                   crate.material.density, crate.material.friction,
                                   crate.material.bounciness, crate.object);
}

void read_detail(const schema::CrateDetail& stored, ShapeReader& shapes, Crate& crate) {
  crate.shape = static_cast<ShapeKind>(stored.shape());
  if (crate.shape == ShapeKind::polygon) crate.outline = shapes.take();
  crate.material = {stored.density(), stored.friction(), stored.bounciness()};
  crate.object = stored.object();
}

flatbuffers::Offset<schema::Joint> write_joint(Builder& builder, const LevelJoint& joint) {
  return schema::CreateJoint(builder, static_cast<std::uint8_t>(joint.role), joint.first,
                             joint.second, PointField(joint.first_anchor).get(),
                             PointField(joint.second_anchor).get(), joint.limited, joint.min_angle,
                             joint.max_angle, joint.spin, joint.object);
}

LevelJoint read_joint(const schema::Joint& stored) {
  return {.role = static_cast<Role>(stored.role()),
          .first = stored.first(),
          .second = stored.second(),
          .first_anchor = to_vector(stored.first_anchor()),
          .second_anchor = to_vector(stored.second_anchor()),
          .limited = stored.limited(),
          .min_angle = stored.min_angle(),
          .max_angle = stored.max_angle(),
          .spin = stored.spin(),
          .object = stored.object()};
}

}  // namespace

flatbuffers::Offset<schema::Mechanics> write_mechanics(Builder& builder, const Level& level) {
  if (level.devices.empty() && level.moving_hazards.empty() && level.crates.empty()) return {};
  ShapeWriter shapes;
  Tables<schema::Device> devices;
  std::vector<std::uint32_t> targets;
  for (const LevelDevice& device : level.devices) {
    devices.push_back(write_device(builder, device, shapes, targets));
  }
  Tables<schema::Platform> hazards;
  std::vector<schema::Point> path_points;
  for (const Platform& hazard : level.moving_hazards) {
    hazards.push_back(write_platform(builder, hazard, shapes, path_points));
  }
  Tables<schema::CrateDetail> details;
  for (const Crate& crate : level.crates) details.push_back(write_detail(builder, crate, shapes));
  Tables<schema::Joint> joints;
  for (const LevelJoint& joint : level.joints) joints.push_back(write_joint(builder, joint));
  return schema::CreateMechanicsDirect(builder, &shapes.point_counts, &shapes.points, &devices,
                                       &targets, &hazards, &path_points, &details, &joints);
}

void read_mechanics(const schema::Mechanics& stored, TextReader& texts, Level& level) {
  ShapeReader shapes(stored.shape_point_counts(), stored.shape_points());
  ListReader targets(stored.switch_targets(), level_limit::switch_targets);
  for (ListReader devices(stored.devices(), level_limit::devices); !devices.done();) {
    level.devices.push_back(read_device(*devices.take(), shapes, targets, texts));
  }
  PointReader path_points(stored.path_points());
  for (ListReader hazards(stored.moving_hazards(), level_limit::moving_hazards); !hazards.done();) {
    level.moving_hazards.push_back(read_platform(*hazards.take(), shapes, path_points));
  }
  ListReader details(stored.crate_details());
  for (Crate& crate : level.crates) read_detail(*details.take(), shapes, crate);
  for (ListReader joints(stored.joints(), level_limit::joints); !joints.done();) {
    level.joints.push_back(read_joint(*joints.take()));
  }
}

}  // namespace seamless::sim::encoding
