#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "map.hpp"

namespace seamless::importer {

struct Tileset {
  struct Tile {
    SharedLabel label;
    Point size;
    /// Relative to the top-left corner of its image.
    std::vector<TileShape> shapes;
    /// For a tile of a collection, which has an image of its own.
    std::optional<LevelTile> picture;
  };

  /// What every tile is that `tiles` does not list.
  Tile plain;
  std::map<std::uint32_t, Tile> tiles;
  /// For tiles cut from one image, where the file says. A collection has just those it lists.
  std::optional<std::uint32_t> count;
  Point offset;
  /// The point of a tile object that its position names, as shares of its size from the top left.
  Point anchor{0, 1};
  bool fits_grid = false;
  bool keeps_aspect = false;
  Sheet sheet;
};

/// A tile that a global id names, with the flips in the id's high bits.
class TileUse {
 public:
  TileUse(std::shared_ptr<const Tileset> tileset, std::uint32_t local_id, std::uint32_t global_id);

  /// Whether the tileset has the tile. If not, it counts as a plain one.
  bool is_known() const { return is_known_; }
  Point natural_size() const { return tile_->size; }

  /// Gives `thing` the tile's label, picture, frame and shapes, relative to a cell's top-left
  /// corner.
  void draw_in_cell(Point cell_size, Thing& thing) const;
  /// The same for a tile object, relative to its position and before its rotation.
  void draw_as_object(Point size, Thing& thing) const;

 private:
  void draw(Point size, Point bottom_left, Thing& thing) const;

  std::shared_ptr<const Tileset> tileset_;
  const Tileset::Tile* tile_;
  std::uint32_t global_id_;
  bool is_known_;
  std::optional<LevelTile> picture_;
};

/// The tilesets of a map or of a template, each of which numbers them in its own way.
class TilesetList {
 public:
  /// `plain_size` is that of a tile which belongs to no tileset.
  explicit TilesetList(Point plain_size);

  void add(std::uint32_t first_id, std::shared_ptr<const Tileset> tileset);
  TileUse find(std::uint32_t global_id) const;

 private:
  std::map<std::uint32_t, std::shared_ptr<const Tileset>> by_first_id_;
};

/// A global id without its four flag bits. 0 is no tile.
constexpr std::uint32_t tile_number(std::uint32_t global_id) { return global_id & 0x0FFFFFFFU; }

}  // namespace seamless::importer
