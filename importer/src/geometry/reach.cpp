#include "geometry/reach.hpp"

#include <cmath>

#include "sim/level/validate.hpp"

namespace seamless::importer {

float turning_radius(const Platform& platform) {
  return platform.spin != 0 ? rim_speed(platform) / std::abs(platform.spin) : 0;
}

Box reach_of(const Platform& platform) {
  Box start = bounds(platform.shapes);
  if (platform.spin != 0)
    start = Box{platform.pivot, platform.pivot}.grown(turning_radius(platform));
  Box swept = start;
  for (const Vec2 offset : platform.path) swept = enclose(swept, start.moved(offset));
  return swept;
}

}  // namespace seamless::importer
