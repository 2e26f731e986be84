// Shapes as they were drawn: of any form, and in double precision until they become polygons.
#pragma once

#include <span>
#include <vector>

namespace seamless::importer {

struct Point {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Point operator*(Point a, Point b) { return {a.x * b.x, a.y * b.y}; }
};

constexpr double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
double length(Point vector);

float to_radians(double degrees);

/// Clockwise where y is down.
Point rotated(Point point, double degrees);

struct Extent {
  Point min;
  Point max;

  /// `points` must not be empty.
  static Extent of(std::span<const Point> points);
  void include(Point point);
  Point size() const { return max - min; }
};

struct Outline {
  enum class Kind { area, line, point };

  Kind kind = Kind::point;
  /// Never empty. An area's may be concave, cross themselves, or enclose nothing.
  std::vector<Point> points{Point{}};

  // These three lie between the origin and `size`, and are a point if that is zero.
  static Outline rectangle(Point size);
  static Outline ellipse(Point size);
  static Outline capsule(Point size);
};

}  // namespace seamless::importer
