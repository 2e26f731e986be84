#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sim/level/compiled_level.hpp"
#include "sim/level/platform_poses.hpp"

namespace seamless::sim {

/// A level's terrain, platforms and zones as they stand in one room at one tick. They follow from
/// the level and the tick, and so take no place in the store of things.
class Scenery {
 public:
  Scenery(SharedLevel level, int tick_rate, Tick first_tick)
      : tick(first_tick),
        compiled_(std::move(level)),
        platforms_(compiled_->level.platforms, tick_rate) {
    found_.reserve(64);
  }

  const CompiledLevel& compiled() const { return *compiled_; }
  const Level& level() const { return compiled_->level; }

  /// These two give ascending indices into the level's lists, which last until the next query.
  std::span<const std::uint32_t> pieces_in(const Box& area) {
    compiled_->terrain_index.query(area, found_);
    return found_;
  }
  std::span<const std::uint32_t> zones_in(const Box& area) {
    compiled_->zone_index.query(area, found_);
    return found_;
  }

  std::uint32_t platform_count() const { return platforms_.count(); }
  /// Holds the platform at every tick.
  const Box& platform_range(std::uint32_t index) const { return platforms_.range(index); }
  const PlatformPoses::Pose& platform_pose(std::uint32_t index) {
    return platforms_.pose(index, tick);
  }

  /// The last tick simulated or, during a step, the one that it simulates.
  Tick tick;

 private:
  SharedLevel compiled_;
  PlatformPoses platforms_;
  std::vector<std::uint32_t> found_;
};

}  // namespace seamless::sim
