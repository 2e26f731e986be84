#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <seamless/importer/svg.hpp>

#include "geometry/body_shape.hpp"
#include "geometry/reach.hpp"
#include "sim/level/validate.hpp"
#include "svg/picture.hpp"

namespace seamless::importer {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

std::vector<Vec2> arc(Vec2 centre, float radius, float from, float to) {
  constexpr int steps = 24;
  std::vector<Vec2> points;
  for (int step = 0; step <= steps; ++step) {
    const float angle = std::lerp(from, to, static_cast<float>(step) / steps);
    points.push_back(centre + Vec2{std::cos(angle), std::sin(angle)} * radius);
  }
  return points;
}

/// An arrow over the top of a circle.
void draw_spin(Picture& picture, Vec2 centre, float radius, float spin, Role role) {
  const float sweep = std::copysign(half_turn / 3, spin);
  picture.arrow(arc(centre, radius, half_turn / 2 - sweep, half_turn / 2 + sweep), role);
}

void draw_zones(Picture& picture, std::span<const Zone> zones) {
  int checkpoints = 0;
  for (const Zone& zone : zones) {
    picture.fill(zone.shapes, zone.role, zone.role == Role::hazard ? 0.9F : 0.6F);
    const Vec2 centre = bounds(zone.shapes).centre();
    if (zone.role == Role::checkpoint) picture.label(centre, std::to_string(++checkpoints));
    if (zone.role == Role::teleport) {
      picture.line(std::array{centre, zone.target}, zone.role, "2 4");
    }
  }
}

void draw_moving(Picture& picture, const Platform& platform, Role role) {
  picture.fill(platform.shapes, role);
  const Vec2 centre = bounds(platform.shapes).centre();
  std::vector<Vec2> track = platform.path;
  if (platform.loops) track.emplace_back();
  for (Vec2& point : track) point += centre;
  picture.line(track, role, "5 3");
  if (platform.spin == 0) return;
  draw_spin(picture, platform.pivot, turning_radius(platform) + 0.15F, platform.spin, role);
}

void draw_wind(Picture& picture, const LevelDevice& wind) {
  if (wind.acceleration == Vec2{}) return;
  const Box box = bounds(wind.shapes);
  const float reach = 0.4F * std::min(box.size().x, box.size().y);
  const float angle = std::atan2(wind.acceleration.y, wind.acceleration.x);
  const Vec2 half = Vec2{std::cos(angle), std::sin(angle)} * reach;
  picture.arrow(std::array{box.centre() - half, box.centre() + half}, Role::wind);
}

/// What starts off is faint.
void draw_devices(Picture& picture, std::span<const LevelDevice> devices) {
  for (const LevelDevice& device : devices) {
    const float opacity = device.role == Role::wind ? 0.3F : 1;
    picture.fill(device.shapes, device.role, device.starts_off ? 0.35F * opacity : opacity);
    if (device.role == Role::wind) draw_wind(picture, device);
  }
  for (const LevelDevice& device : devices) {
    if (device.targets.empty()) continue;
    const Vec2 centre = bounds(device.shapes).centre();
    for (const std::uint32_t target : device.targets) {
      picture.line(std::array{centre, bounds(devices[target].shapes).centre()}, device.role, "2 4");
    }
    if (!device.kind.empty()) picture.label(centre + Vec2{0, 1.2F}, device.kind);
  }
}

void draw_body(Picture& picture, const Crate& body) {
  if (body.shape == ShapeKind::circle)
    return picture.disc(body.position, body.size.x / 2, Role::ball);
  const Polygon shape = corners_of(body);
  picture.fill({&shape, 1}, role_of(body));
}

void draw_joint(Picture& picture, const LevelJoint& joint) {
  constexpr float radius_m = 0.9F;
  const Vec2 anchor = joint.first_anchor;
  if (joint.role == Role::tether) {
    picture.line(std::array{anchor, joint.second_anchor}, joint.role);
    picture.dot(joint.second_anchor, joint.role);
  }
  if (joint.limited) {
    std::vector<Vec2> wedge = arc(anchor, radius_m, joint.min_angle, joint.max_angle);
    wedge.insert(wedge.end(), {anchor, wedge.front()});
    picture.line(wedge, joint.role);
  }
  if (joint.spin != 0) draw_spin(picture, anchor, radius_m, joint.spin, joint.role);
  picture.dot(anchor, joint.role);
}

Box area_of(const Level& level) {
  Box area{{}, level.size};
  for (const Piece& piece : level.terrain) area = enclose(area, piece.shape.bounds());
  for (const Zone& zone : level.zones) area = enclose(area, bounds(zone.shapes));
  for (const LevelDevice& device : level.devices) area = enclose(area, bounds(device.shapes));
  for (const Platform& platform : level.platforms) area = enclose(area, bounds(platform.shapes));
  for (const Platform& hazard : level.moving_hazards) area = enclose(area, bounds(hazard.shapes));
  for (const Crate& crate : level.crates) area = enclose(area, bounds_of(crate));
  for (const Vec2 feet : level.spawns) area = enclose(area, {feet, feet + Vec2{0, 1}});
  return area;
}

}  // namespace

std::string level_svg(const Level& level, std::span<const Vec2> path) {
  Picture picture(area_of(level));
  if (!level.decorations.empty()) picture.fill(level.decorations, Role::decoration);
  for (const Piece& piece : level.terrain) picture.fill({&piece.shape, 1}, piece.role);
  draw_zones(picture, level.zones);
  draw_devices(picture, level.devices);
  for (const Platform& platform : level.platforms)
    draw_moving(picture, platform, Role::moving_platform);
  for (const Platform& hazard : level.moving_hazards) draw_moving(picture, hazard, Role::hazard);
  for (const Crate& crate : level.crates) draw_body(picture, crate);
  for (const LevelJoint& joint : level.joints) draw_joint(picture, joint);
  for (const Vec2 feet : level.spawns) {
    const Polygon marker{{feet, feet + Vec2{0.3F, 0.7F}, feet + Vec2{-0.3F, 0.7F}}, 3};
    picture.fill({&marker, 1}, Role::spawn);
  }
  if (!path.empty()) picture.trace(path);
  return picture.finish(level);
}

}  // namespace seamless::importer
