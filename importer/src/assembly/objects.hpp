// The map's objects as rules and clients get them.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "assembly/feature.hpp"
#include "links.hpp"

namespace seamless::importer {

/// What is past a limit is left out with a warning, since the level plays the same without it.
class ObjectTable {
 public:
  ObjectTable(const Map& map, const Frame& frame, const Links& links, FeatureWarnings& warnings);

  /// The feature's position in the table. Cells have none, and give `no_object`.
  std::uint32_t index_of(const Feature& feature) const;
  /// The same for what moves or changes in play, for which cells become an object.
  std::uint32_t index_of_changing(const Feature& feature);
  /// Gives the picture to the object that its cell became, if it did. Returns whether it did.
  bool take_picture(const Layer& layer, const CellPicture& picture);

  std::vector<LevelObject> release() { return std::move(objects_); }

 private:
  /// Cells of one row that became an object.
  struct Run {
    int last_column;
    std::uint32_t object;
    bool is_one_cell;
  };

  bool has_room(std::size_t count);
  void place(LevelObject& object, const Figure& figure) const;
  LevelObject make_object(const Layer& layer, const Thing& thing);
  void add_property(const Layer& layer, const Property& property, const std::string& name,
                    bool is_secret, LevelObject& object);
  std::optional<decltype(ObjectProperty::value)> value_of(const Layer& layer,
                                                          const Property& property) const;

  Frame frame_;
  const Links& links_;
  FeatureWarnings& warnings_;
  std::vector<LevelObject> objects_;
  std::map<const Thing*, std::uint32_t> indices_;
  /// By layer, row and first column.
  std::map<std::tuple<const Layer*, int, int>, Run> runs_;
  std::size_t properties_ = 0;
  std::size_t points_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace seamless::importer
