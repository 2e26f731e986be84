// What a designer drew, whichever editor saved it: in pixels, with y down, and with no roles yet.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/outline.hpp"
#include "label.hpp"
#include "limits.hpp"
#include "tile_sheets.hpp"

namespace seamless::importer {

/// One of a tile's collision shapes.
struct TileShape {
  SharedLabel label;
  Outline outline;
};

/// An object as its editor describes it: a shape of a size, turned about its centre.
struct Figure {
  ObjectShape shape = ObjectShape::rectangle;
  Point centre;
  Point size;
  /// Clockwise.
  double degrees = 0;

  /// The upright box round an outline.
  static Figure around(const Outline& outline, ObjectShape shape = ObjectShape::rectangle);
};

/// An object or entity; or a tile or IntGrid value, which stands for all the cells that hold it.
struct Thing {
  /// What references to an object say, or the number of an IntGrid value.
  std::string id;
  Label label;
  /// Set for a tile and a tile object. Every use of the tile shares it.
  SharedLabel tile;
  /// For an IntGrid value: the tags of the tiles that its layer's rules draw over it, if any do.
  std::optional<Label> art;
  /// An object's shape, or the rectangle that a tile's image covers.
  Outline frame;
  std::vector<TileShape> shapes;
  /// Text, or a line that only guides something else.
  bool is_note = false;
  /// How many cells hold it; 1 for an object, and 0 for a line that only stands for an LDtk field.
  std::size_t uses = 1;
  /// Only for an object.
  Figure figure;
  /// What a tile object or a Tiled tile shows, among `Map::sheets`.
  std::optional<LevelTile> picture;

  /// Its own class, or else its tile's.
  std::string_view type() const { return label.type.empty() && tile ? tile->type : label.type; }
  /// Its own property, or else its tile's.
  const Property* find(std::string_view key) const;
  std::size_t bytes() const;
  /// Moves, turns or scales all of its outlines.
  template <typename Move>
  void transform(const Move& move) {
    for (Point& point : frame.points) point = move(point);
    for (TileShape& shape : shapes) {
      for (Point& point : shape.outline.points) point = move(point);
    }
  }
};

/// A rectangle of a layer's grid: all of it, one chunk of an infinite map, or one row of the
/// tiles that are stacked on others. Where blocks start in the same cell, the later is on top.
struct Block {
  int column = 0;
  int row = 0;
  int width = 0;
  int height = 0;
  /// Row by row from the top: 0 for nothing, or one more than a position in `Layer::things`.
  std::vector<std::uint32_t> cells;
};

/// One tile's image in a grid layer.
struct CellPicture {
  int column = 0;
  int row = 0;
  /// What the cell holds, as `Block::cells` has it.
  std::uint32_t holder = 0;
  /// Where the image lies, relative to the layer.
  Extent extent;
  LevelTile tile;
};

struct Layer {
  enum class Kind { tiles, int_grid, objects, image, auto_tiles };

  Kind kind = Kind::objects;
  Label label;
  /// The groups around it, innermost first.
  std::vector<SharedLabel> groups;
  /// Objects lie relative to this, as does the grid. A cell's thing lies relative to the cell's
  /// top-left corner.
  Point offset;
  Point cell_size;
  bool has_parallax = false;
  std::vector<Thing> things;
  std::vector<Block> blocks;
  /// How many tiles lie on another in the same cell.
  std::size_t stacked_tiles = 0;
  bool visible = true;
  double opacity = 1;
  /// LDtk's, in the order of drawing. Tiled's follow from `blocks` and each `Thing::picture`.
  std::vector<CellPicture> pictures;

  bool is_grid() const { return kind != Kind::objects && kind != Kind::image; }
  /// The cells that are not empty.
  std::size_t cell_count() const;
  /// Its own property, or else that of a group around it.
  const Property* find(std::string_view key) const;
};

struct Map {
  std::string name;
  /// Empty for an infinite map, whose content gives its bounds.
  std::optional<Point> size;
  double tile_width = 0;
  std::vector<Layer> layers;
  /// Tiled lists the layers from the back, and LDtk from the front.
  bool lists_front_first = false;
  TileSheets sheets;
  /// Whether other levels share its file, and so its override file.
  bool has_siblings = false;
  std::vector<std::string> warnings;
};

/// A property of the thing, or else of its layer. Null if it is not set to anything.
const Property* find_set(const Layer& layer, const Thing& thing, std::string_view key);

/// The middle of the cell that an LDtk point names, in the map's pixels.
std::optional<Point> point_of(const Property& property, const Layer& layer);

/// For messages: `layer "Ground"`, and `object 12 "door"`, `tile 3` or `value 2 "ladder"`.
std::string describe(const Layer& layer);
std::string describe(const Layer& layer, const Thing& thing);

/// Throws LevelError for a level that has no area or is past the limit.
void check_size(Point pixels, double pixels_per_metre);

/// Checks a layer's declared size against the limits, and charges for its cells.
void charge_cells(double count, MemoryBudget& budget);

}  // namespace seamless::importer
