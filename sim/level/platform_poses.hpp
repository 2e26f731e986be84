#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <seamless/sim/level.hpp>

namespace seamless::sim {

/// Where a room's platforms, or its moving hazards, are. One that nobody asks about costs nothing.
class PlatformPoses {
 public:
  /// One platform during one tick.
  struct Pose {
    /// Offsets from its shapes, as the tick starts and ends.
    Vec2 from;
    Vec2 to;
    /// Holds it throughout the tick.
    Box swept;
    /// The point of its shapes that it turns about, its angle as the tick ends, and how much of
    /// that it gains in the tick. All are zero unless it spins.
    Vec2 pivot;
    float angle = 0;
    float turn = 0;

    /// Where one of its shapes is as the tick ends.
    Polygon place(const Polygon& shape) const;
    /// How far the part of it that starts the tick at `point` moves.
    Vec2 motion_at(Vec2 point) const;
  };

  PlatformPoses(const std::vector<Platform>& platforms, int tick_rate);

  std::uint32_t count() const { return static_cast<std::uint32_t>(ranges_.size()); }
  /// Holds the platform at every tick.
  const Box& range(std::uint32_t index) const { return ranges_[index]; }
  /// That of its fastest part.
  float top_speed(std::uint32_t index) const;
  const Pose& pose(std::uint32_t index, Tick tick);

 private:
  struct Cached {
    /// Holds its shapes at every angle.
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
