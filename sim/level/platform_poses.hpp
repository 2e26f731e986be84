#pragma once

#include <optional>
#include <vector>

#include <seamless/sim/level.hpp>

namespace seamless::sim {

/// Where a room's moving platforms are. One that nobody asks about costs nothing.
class PlatformPoses {
 public:
  /// One platform during one tick.
  struct Pose {
    /// Offsets from its shapes, as the tick starts and ends.
    Vec2 from;
    Vec2 to;
    /// Holds it throughout the tick.
    Box swept;
  };

  PlatformPoses(const std::vector<Platform>& platforms, int tick_rate);

  std::uint32_t count() const { return static_cast<std::uint32_t>(ranges_.size()); }
  /// Holds the platform at every tick.
  const Box& range(std::uint32_t index) const { return ranges_[index]; }
  const Pose& pose(std::uint32_t index, Tick tick);

 private:
  struct Cached {
    Box bounds;
    std::optional<Tick> tick;
    Pose pose;
  };

  const std::vector<Platform>& platforms_;
  int tick_rate_;
  std::vector<Box> ranges_;
  std::vector<Cached> cache_;
};

}  // namespace seamless::sim
