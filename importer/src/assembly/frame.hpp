#pragma once

#include <optional>

#include "geometry/convex.hpp"
#include "roles/roles.hpp"

namespace seamless::importer {

/// Turns the editor's pixels, with y down, into the level's metres, with y up.
struct Frame {
  /// The level, in pixels.
  Extent extent;
  double pixels_per_metre = 1;

  Point vector(Point pixels) const {
    return {pixels.x / pixels_per_metre, -pixels.y / pixels_per_metre};
  }
  Point position(Point pixels) const { return vector(pixels - Point{extent.min.x, extent.max.y}); }
  /// A position for what is only drawn, which is kept within reach and so is never refused.
  Vec2 drawn_position(Point pixels) const;
  /// In radians, counter-clockwise, within half a turn.
  static float angle(const Figure& figure);
};

/// Throws LevelError if the level is too large.
Frame frame_of(const Map& map, const MapRoles& roles, std::optional<double> pixels_per_metre);

}  // namespace seamless::importer
