// Geometry for moving an upright box. Each shape is grown by the box's half size, which turns the
// box into a point and a sweep into a ray.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sim/core/shape.hpp"
#include "sim/core/tolerances.hpp"
#include "sim/level/surface.hpp"

namespace seamless::sim {

struct Face {
  Vec2 normal;
  float offset = 0;

  float distance(Vec2 point) const { return dot(normal, point) - offset; }
};

/// Where a line is inside an obstacle, in multiples of its direction.
struct Crossing {
  float enter = -infinity;
  float leave = infinity;
  /// From here on, only `face` keeps the line outside.
  float abreast = -infinity;
  const Face* face = nullptr;

  bool exists() const { return enter < leave; }
  /// Whether some of it lies between the line's start and one direction further on.
  bool is_within_move() const { return exists() && enter < 1 && leave > 0; }
};

/// The places where the centre of a box may not be, relative to an origin near the box.
class Obstacle {
 public:
  enum class Kind : std::uint8_t { terrain, platform, body };

  Obstacle(const Box& shape, Vec2 origin, Vec2 half_size);
  Obstacle(const Polygon& shape, Vec2 origin, Vec2 half_size);
  static Obstacle of(const Body& body, Vec2 origin, Vec2 half_size);

  std::span<const Face> faces() const { return {faces_.data(), face_count_}; }
  float left() const { return -faces_[2].offset; }
  float right() const { return faces_[3].offset; }

  /// The face that `point` is furthest outside of, or least deep behind.
  const Face& nearest_face(Vec2 point) const {
    const Face* nearest = faces_.data();
    for (const Face& face : faces().subspan(1)) {
      if (face.distance(point) > nearest->distance(point)) nearest = &face;
    }
    return *nearest;
  }
  /// Negative outside.
  float depth(Vec2 point) const { return -nearest_face(point).distance(point); }
  /// Crosses the obstacle as it would be with every face moved in by `inset`.
  Crossing cross(Vec2 from, Vec2 direction, float inset) const;
  void shift(Vec2 offset);

  /// How far it moves during this tick. The faces are where it ends up.
  Vec2 motion;
  Surface surface;
  Kind kind = Kind::terrain;
  /// Set for a body that can be pushed.
  BodyId pushable = no_body;

 private:
  void add_slanted_face(Vec2 normal, Vec2 point_on_face, Vec2 half_size);

  std::uint8_t face_count_ = 4;
  /// Top, bottom, left and right, then the slanted ones.
  std::array<Face, 4 + Polygon::max_vertices> faces_;
};

}  // namespace seamless::sim
