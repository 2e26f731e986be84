// From outlines in metres, with y up, to polygons that Box2D takes.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <seamless/importer/sim_names.hpp>

#include "geometry/outline.hpp"

namespace seamless::importer {

/// At most eight points, counter-clockwise.
using Convex = std::vector<Point>;

/// How thick a line, or a shape with no width or height, becomes.
constexpr double thin_solid_m = 0.1;

/// Splits outlines into convex pieces, with a limit on the work for all of them together.
class Splitter {
 public:
  /// A point gives nothing. Where an outline crosses itself, what it encloses an odd number of
  /// times is inside, as Tiled fills it. Throws LevelError.
  std::vector<Convex> split(const Outline& outline);

 private:
  std::vector<Convex> split_area(std::vector<Point> points);
  void spend(std::size_t steps);

  std::size_t steps_left_ = 400'000'000;
};

/// Throws LevelError for a point that lies too far out.
Vec2 to_vector(Point point);

/// Moves the piece by `offset`, and drops each vertex that Box2D would. Empty for a mere sliver.
std::optional<Polygon> to_polygon(std::span<const Point> piece, Point offset = {});

}  // namespace seamless::importer
