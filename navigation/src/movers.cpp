#include "movers.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/trigonometry.hpp"

namespace seamless::navigation {
namespace {

double cycle_length(const Platform& platform) {
  if (platform.path.empty()) return 0;
  double one_way = 0;
  for (std::size_t point = 1; point < platform.path.size(); ++point) {
    one_way += length(platform.path[point] - platform.path[point - 1]);
  }
  return one_way + (platform.loops ? length(platform.path.back()) : one_way);
}

double period_s(const Platform& platform) {
  return std::max(platform.speed > 0 ? cycle_length(platform) / platform.speed : 0,
                  platform.spin != 0 ? 2.0 * half_turn / std::abs(platform.spin) : 0);
}

Box room_swept_by(const Platform& platform) {
  Box box = bounds(platform.shapes);
  if (platform.spin != 0) {
    float radius = 0;
    for (const Polygon& shape : platform.shapes) {
      for (const Vec2 corner : shape.vertices())
        radius = std::max(radius, length(corner - platform.pivot));
    }
    box = Box{platform.pivot, platform.pivot}.grown(radius);
  }
  Box swept = box;
  for (const Vec2 point : platform.path) swept = enclose(swept, box.moved(point));
  return swept;
}

}  // namespace

Movers::Movers(const Level& level, int tick_rate)
    : tick_rate_(tick_rate), platform_count_(level.platforms.size()) {
  std::vector<Box> sweeps;
  for (const auto* list : {&level.platforms, &level.moving_hazards}) {
    for (const Platform& each : *list) {
      movers_.push_back({&each, bounds(each.shapes), period_s(each) * tick_rate});
      sweeps.push_back(room_swept_by(each));
    }
  }
  sweeps_ = BoxIndex(sweeps);
}

Vec2 Movers::offset(std::uint32_t mover, Tick tick) const {
  return movers_[mover].drawn->offset_at(static_cast<double>(tick), tick_rate_);
}

Vec2 Movers::origin(std::uint32_t mover, Tick tick) const {
  return movers_[mover].bounds.min + offset(mover, tick);
}

bool Movers::touches(std::uint32_t mover, const Box& area, Tick tick) const {
  const Platform& drawn = *movers_[mover].drawn;
  if (drawn.spin == 0) return movers_[mover].bounds.moved(offset(mover, tick)).overlaps(area);
  return std::ranges::any_of(drawn.shapes, [&](const Polygon& shape) {
    return drawn.shape_at(shape, static_cast<double>(tick), tick_rate_).bounds().overlaps(area);
  });
}

std::vector<std::uint32_t> Movers::near(const Box& area) const {
  std::vector<std::uint32_t> found;
  sweeps_.query(area, found);
  std::erase_if(found, [this](std::uint32_t mover) { return period(mover) == 0; });
  return found;
}

bool Movers::has_hazard_near(const Box& area) const {
  const std::vector<std::uint32_t> found = near(area);
  return !found.empty() && found.back() >= platform_count_;
}

std::optional<std::uint32_t> Movers::platform_in(const Box& area, Tick tick) const {
  for (const std::uint32_t mover : near(area)) {
    if (mover < platform_count_ && touches(mover, area, tick)) return mover;
  }
  return std::nullopt;
}

}  // namespace seamless::navigation
