#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "assembly/frame.hpp"
#include "geometry/patches.hpp"

namespace seamless::importer {

/// An object, or some cells of a grid, as one element of the level.
struct Feature {
  const Layer& layer;
  /// The object, or what the first cell holds.
  const Thing& thing;
  const ThingRole& roles;
  /// The thing's, or that of some of its tile's shapes.
  Role role;
  /// Empty for a point.
  std::vector<Polygon> shapes;
  /// The middle of its bottom edge.
  Vec2 feet;
  Vec2 centre;
  /// The cells that it covers, if it lies in a grid.
  std::vector<Patch> patches;

  /// Whether the designer asked for its very role.
  bool is_stated() const { return roles.verdict && roles.verdict->is_stated; }
  bool is_one_cell() const;

  /// A property of the thing, or else of its layer.
  const Property* find(std::string_view key) const { return find_set(layer, thing, key); }
  // These three throw LevelError if the property is there and is of another kind or out of range.
  std::optional<double> number(std::string_view name) const;
  std::optional<float> number_within(std::string_view name, double least, double most,
                                     std::string_view unit = {}) const;
  bool flag(std::string_view name) const;
};

/// Adds each warning once, though a tile comes up for each place where it is painted.
class FeatureWarnings {
 public:
  explicit FeatureWarnings(std::vector<std::string>& list) : list_(list) {}

  void add(const Feature& feature, std::string_view text);
  void add(std::string text);

 private:
  std::vector<std::string>& list_;
  std::set<std::string> seen_;
};

/// Throws LevelError if a list of `count` has no room for one more.
void check_room(std::size_t count, std::size_t limit, std::string_view things);

}  // namespace seamless::importer
