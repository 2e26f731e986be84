#pragma once

#include <algorithm>

#include <seamless/sim/geometry.hpp>

namespace seamless::sim {

/// Changes a character's move or velocity so that it no longer runs into a face, which comes on by
/// `advance`. Landing on a walkable slope starts no slide, and running at a steep one no climb.
inline Vec2 deflect(Vec2 vector, Vec2 normal, float advance, bool walkable) {
  float excess = advance - dot(vector, normal);
  if (excess <= 0) return vector;
  if (walkable) return {vector.x, vector.y + excess / normal.y};
  if (normal.y > 0 && vector.x * normal.x < 0) {
    const float sideways = std::min(excess, -vector.x * normal.x);
    vector.x += sideways / normal.x;
    excess -= sideways;
  }
  return vector + normal * excess;
}

}  // namespace seamless::sim
