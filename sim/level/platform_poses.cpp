#include "sim/level/platform_poses.hpp"

namespace seamless::sim {

PlatformPoses::PlatformPoses(const std::vector<Platform>& platforms, int tick_rate)
    : platforms_(platforms), tick_rate_(tick_rate) {
  ranges_.reserve(platforms.size());
  cache_.reserve(platforms.size());
  for (const Platform& platform : platforms) {
    const Box box = bounds(platform.shapes);
    Box range = box;
    for (const Vec2 offset : platform.path) range = enclose(range, box.moved(offset));
    ranges_.push_back(range);
    cache_.push_back({.bounds = box});
  }
}

const PlatformPoses::Pose& PlatformPoses::pose(std::uint32_t index, Tick tick) {
  Cached& cached = cache_[index];
  if (cached.tick == tick) return cached.pose;
  const auto offset_at = [&](Tick moment) {
    return platforms_[index].offset_at(static_cast<double>(moment), tick_rate_);
  };
  const Tick before = tick > 0 ? tick - 1 : 0;
  const Vec2 from = cached.tick == before ? cached.pose.to : offset_at(before);
  const Vec2 to = offset_at(tick);
  cached.tick = tick;
  cached.pose = {from, to, enclose(cached.bounds.moved(from), cached.bounds.moved(to))};
  return cached.pose;
}

}  // namespace seamless::sim
