#include "sim/level/platform_poses.hpp"

#include <algorithm>

#include "sim/core/shape.hpp"
#include "sim/core/trigonometry.hpp"

namespace seamless::sim {
namespace {

Box bounds_at_any_angle(const Platform& platform) {
  if (platform.spin == 0) return bounds(platform.shapes);
  float radius = 0;
  for (const Polygon& shape : platform.shapes) {
    for (const Vec2 vertex : shape.vertices()) {
      radius = std::max(radius, length(vertex - platform.pivot));
    }
  }
  return Box{platform.pivot, platform.pivot}.grown(radius);
}

}  // namespace

Polygon PlatformPoses::Pose::place(const Polygon& shape) const {
  return placed(shape, pivot, angle, to);
}

Vec2 PlatformPoses::Pose::motion_at(Vec2 point) const {
  if (turn == 0) return to - from;
  const Vec2 arm = point - pivot - from;
  return to - from + rotated(arm, direction_of(turn)) - arm;
}

PlatformPoses::PlatformPoses(const std::vector<Platform>& platforms, int tick_rate)
    : platforms_(platforms), tick_rate_(tick_rate) {
  ranges_.reserve(platforms.size());
  cache_.reserve(platforms.size());
  for (const Platform& platform : platforms) {
    const Box box = bounds_at_any_angle(platform);
    Box range = box;
    for (const Vec2 offset : platform.path) range = enclose(range, box.moved(offset));
    ranges_.push_back(range);
    cache_.push_back({.bounds = box});
  }
}

float PlatformPoses::top_speed(std::uint32_t index) const {
  const Platform& platform = platforms_[index];
  return platform.speed + std::abs(platform.spin) * cache_[index].bounds.size().x / 2;
}

const PlatformPoses::Pose& PlatformPoses::pose(std::uint32_t index, Tick tick) {
  Cached& cached = cache_[index];
  if (cached.tick == tick) return cached.pose;
  const Platform& platform = platforms_[index];
  const auto offset_at = [&](Tick moment) {
    return platform.offset_at(static_cast<double>(moment), tick_rate_);
  };
  const Tick before = tick > 0 ? tick - 1 : 0;
  const Vec2 from = cached.tick == before ? cached.pose.to : offset_at(before);
  const Vec2 to = offset_at(tick);
  cached.tick = tick;
  cached.pose = {from, to, enclose(cached.bounds.moved(from), cached.bounds.moved(to))};
  if (platform.spin != 0) {
    cached.pose.pivot = platform.pivot;
    cached.pose.angle = platform.angle_at(static_cast<double>(tick), tick_rate_);
    cached.pose.turn = platform.spin / tick_rate_;
  }
  return cached.pose;
}

}  // namespace seamless::sim
