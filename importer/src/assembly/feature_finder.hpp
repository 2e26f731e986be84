// Gives a layer's things their shapes in the level.
#pragma once

#include <functional>
#include <vector>

#include "assembly/feature.hpp"

namespace seamless::importer {

class FeatureFinder {
 public:
  using Sink = std::function<void(Feature&&)>;

  FeatureFinder(const Frame& frame, bool merge_tiles, Sink sink);

  /// Passes all but decoration to the sink, in the file's order. Throws LevelError.
  void add(const Layer& layer, const LayerRoles& roles);

 private:
  /// What one thing has of one role, in metres from the origin of its layer or cell.
  using Pieces = std::vector<Convex>;

  Pieces pieces_of(const Thing& thing, const ThingRole& roles, Role role);
  void add_object(const Layer& layer, const Thing& object, const ThingRole& roles);
  void add_cells(const Layer& layer, const LayerRoles& roles, Role role);
  /// `members` are the positions of the layer's things that may form one feature together.
  void add_alike_cells(const Layer& layer, const LayerRoles& roles, Role role,
                       const std::vector<std::size_t>& members);
  void add_shapes(const Pieces& pieces, Point offset, std::vector<Polygon>& shapes);

  Frame frame_;
  bool merge_tiles_;
  Sink sink_;
  Splitter splitter_;
  std::size_t shapes_left_;
};

/// The rectangle of the tile in a patch's first cell, in the map's pixels.
Figure figure_in_cell(const Layer& layer, const Patch& cell);

/// Where a point is, where a line ends, or the middle of the bottom of an area.
Point feet_of(const Outline& outline);

}  // namespace seamless::importer
