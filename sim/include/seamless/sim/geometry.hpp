// Metres, with y up and the origin at the level's bottom-left corner.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace seamless::sim {

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float length(Vec2 vector) { return std::sqrt(dot(vector, vector)); }
inline bool is_finite(Vec2 vector) { return std::isfinite(vector.x) && std::isfinite(vector.y); }

/// An axis-aligned rectangle.
struct Box {
  Vec2 min;
  Vec2 max;

  static constexpr Box around(Vec2 centre, Vec2 size) {
    return {centre - size * 0.5F, centre + size * 0.5F};
  }
  constexpr Vec2 centre() const { return (min + max) * 0.5F; }
  constexpr Vec2 size() const { return max - min; }
  constexpr Box moved(Vec2 offset) const { return {min + offset, max + offset}; }
  constexpr Box grown(float margin) const {
    return {min - Vec2{margin, margin}, max + Vec2{margin, margin}};
  }
  /// Boxes that only touch count as overlapping.
  constexpr bool overlaps(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y;
  }
  constexpr bool contains(const Box& other) const {
    return min.x <= other.min.x && other.max.x <= max.x && min.y <= other.min.y &&
           other.max.y <= max.y;
  }
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// The smallest box that holds both.
constexpr Box enclose(const Box& a, const Box& b) {
  return {{a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y},
          {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y}};
}

/// A convex polygon, wound counter-clockwise.
struct Polygon {
  static constexpr std::size_t max_vertices = 8;

  std::array<Vec2, max_vertices> points{};
  std::uint8_t count = 0;

  static constexpr Polygon of(const Box& box) {
    return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, 4};
  }
  constexpr std::span<const Vec2> vertices() const { return {points.data(), count}; }
  constexpr Box bounds() const {
    Box box{points[0], points[0]};
    for (const Vec2 vertex : vertices()) box = enclose(box, {vertex, vertex});
    return box;
  }
  friend constexpr bool operator==(const Polygon&, const Polygon&) = default;
};

/// The smallest box that holds all the shapes, of which there must be at least one.
constexpr Box bounds(std::span<const Polygon> shapes) {
  Box box = shapes.front().bounds();
  for (const Polygon& shape : shapes) box = enclose(box, shape.bounds());
  return box;
}

}  // namespace seamless::sim
