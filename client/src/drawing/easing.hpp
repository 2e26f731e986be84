// How a body passes by degrees from one time to another.
#pragma once

#include <algorithm>

#include <seamless/sim/geometry.hpp>

namespace seamless::client {

inline float gap_between(const sim::Box& a, const sim::Box& b) {
  return sim::length({std::max({a.min.x - b.max.x, b.min.x - a.max.x, 0.0F}),
                      std::max({a.min.y - b.max.y, b.min.y - a.max.y, 0.0F})});
}

/// 1 up to `near`, falling to 0 at `far`.
inline float closeness(float gap, float near, float far) {
  return std::clamp((far - gap) / (far - near), 0.0F, 1.0F);
}

inline void approach(float& value, float target, float most_change) {
  value += std::clamp(target - value, -most_change, most_change);
}

}  // namespace seamless::client
