#include "geometry/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace seamless::importer {
namespace {

/// A rectangle whose corners are quarters of an ellipse with the given radii.
Outline rounded(Point size, Point radii) {
  if (size.x == 0 || size.y == 0) return Outline::rectangle(size);
  // This strays from a circle by under 1% of its radius.
  constexpr int steps_per_quarter = 6;
  const Point centre = size * 0.5;
  const Point straight{std::abs(centre.x) - radii.x, std::abs(centre.y) - radii.y};
  Outline outline{Outline::Kind::area, {}};
  double start_degrees = 0;
  for (const Point corner : {Point{1, 1}, Point{-1, 1}, Point{-1, -1}, Point{1, -1}}) {
    for (int step = 0; step <= steps_per_quarter; ++step) {
      const Point direction = rotated({1, 0}, start_degrees + 90.0 * step / steps_per_quarter);
      outline.points.push_back(centre + straight * corner + direction * radii);
    }
    start_degrees += 90;
  }
  return outline;
}

}  // namespace

double length(Point vector) { return std::hypot(vector.x, vector.y); }

float to_radians(double degrees) { return static_cast<float>(degrees * std::numbers::pi / 180); }

Point rotated(Point point, double degrees) {
  if (degrees == 0) return point;
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  // Quarter turns are exact, so that what is upright in the editor is upright here.
  const auto exact = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
  const double cosine = exact(std::cos(radians));
  const double sine = exact(std::sin(radians));
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

Extent Extent::of(std::span<const Point> points) {
  Extent extent{points.front(), points.front()};
  for (const Point point : points) extent.include(point);
  return extent;
}

void Extent::include(Point point) {
  min = {std::min(min.x, point.x), std::min(min.y, point.y)};
  max = {std::max(max.x, point.x), std::max(max.y, point.y)};
}

Outline Outline::rectangle(Point size) {
  if (size == Point{}) return {};
  return {Kind::area, {{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

Outline Outline::ellipse(Point size) {
  return rounded(size, {std::abs(size.x) / 2, std::abs(size.y) / 2});
}

Outline Outline::capsule(Point size) {
  const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
  return rounded(size, {radius, radius});
}

}  // namespace seamless::importer
