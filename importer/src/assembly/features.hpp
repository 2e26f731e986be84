// Gives a layer's things their shapes in the level.
#pragma once

#include <functional>
#include <vector>

#include "assembly/frame.hpp"

namespace seamless::importer {

/// An object, or some cells of a grid, as one element of the level.
struct Feature {
  const Layer& layer;
  /// The object, or what the first cell holds.
  const Thing& thing;
  Role role;
  bool is_stated;
  /// Empty for a point.
  std::vector<Polygon> shapes;
  /// The middle of its bottom edge.
  Vec2 feet;

  /// A property of the thing, or else of its layer.
  const Property* find(std::string_view key) const;
  /// Throws LevelError if the property is there and is no number.
  std::optional<double> number(std::string_view key) const;
};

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
  void add_shapes(const Pieces& pieces, Point offset, std::vector<Polygon>& shapes);

  Frame frame_;
  bool merge_tiles_;
  Sink sink_;
  Splitter splitter_;
  std::size_t shapes_left_;
};

/// Where a point is, where a line ends, or the middle of the bottom of an area.
Point feet_of(const Outline& outline);

}  // namespace seamless::importer
