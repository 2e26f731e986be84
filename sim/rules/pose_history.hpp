#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "sim/core/thing.hpp"

namespace seamless::sim {

/// Where things were in the last few ticks, so that a shot can be judged by what its player saw.
class PoseHistory {
 public:
  /// With 0, it keeps nothing and costs nothing.
  explicit PoseHistory(std::size_t ticks = 0) : frames_(ticks) {}

  /// Before each step.
  void record(std::span<const Thing> things);
  /// `body` as it was, up to as long ago as is kept. Empty if it did not exist yet.
  std::optional<Body> rewound(Body body, std::size_t ticks_ago) const;

 private:
  struct Pose {
    ThingId id;
    Vec2 position;
    float angle = 0;
  };

  std::vector<std::vector<Pose>> frames_;
  std::size_t recorded_ = 0;
};

}  // namespace seamless::sim
