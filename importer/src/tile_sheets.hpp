// Numbers the tiles of all the images that a map uses.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <seamless/importer/sim_names.hpp>

#include "geometry/outline.hpp"

namespace seamless::importer {

/// An image and how it is cut into tiles, as a file says. Sizes are in pixels, and 0 if unknown.
struct SheetLayout {
  std::string name;
  std::string image;
  Point image_size;
  Point tile_size;
  double margin = 0;
  double spacing = 0;
  /// Without these two, the image's size gives them.
  double columns = 0;
  double tile_count = 0;
};

/// The numbers that one image's tiles have in the level.
struct Sheet {
  std::uint32_t first_index = 0;
  std::uint32_t tile_count = 0;
  std::uint32_t columns = 1;

  /// Empty for a tile that the image lacks.
  std::optional<LevelTile> tile(std::uint32_t id) const;
};

class TileSheets {
 public:
  /// Gives the same sheet for the same layout, and one with no tiles past a limit.
  Sheet add(const SheetLayout& layout);

  const std::vector<LevelTileset>& tilesets() const { return tilesets_; }
  /// Whether an image was left out for being past a limit.
  bool has_overflowed() const { return has_overflowed_; }

 private:
  std::vector<LevelTileset> tilesets_;
  std::map<std::string, Sheet> by_layout_;
  bool has_overflowed_ = false;
};

}  // namespace seamless::importer
