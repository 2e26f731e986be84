// What a designer drew, as the editor had it: objects with their properties, and tile art.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <seamless/sim/geometry.hpp>

namespace seamless::sim {

/// One image, cut into tiles. Each image of a collection is a tileset of one tile.
struct LevelTileset {
  std::string name;
  /// As the map names it, relative to the map's folder. The image is not part of the level.
  std::string image;
  /// Its tiles are those from this `LevelTile::index` on, row by row from the top left.
  std::uint32_t first_index = 0;
  std::uint32_t tile_count = 0;
  std::uint32_t columns = 1;
  /// These four are in pixels.
  std::uint32_t tile_width = 0;
  std::uint32_t tile_height = 0;
  std::uint32_t margin = 0;
  std::uint32_t spacing = 0;

  friend bool operator==(const LevelTileset&, const LevelTileset&) = default;
};

struct LevelTile {
  /// Counts through all of the level's tilesets.
  std::uint32_t index = 0;
  /// The diagonal flip, which swaps the image's x and y, comes first.
  bool flip_x = false;
  bool flip_y = false;
  bool flip_diagonal = false;

  friend bool operator==(const LevelTile&, const LevelTile&) = default;
};

struct LevelTileLayer {
  struct Cell {
    /// The bottom-left corner of the tile's image.
    Vec2 position;
    LevelTile tile;

    friend bool operator==(const Cell&, const Cell&) = default;
  };

  std::string name;
  bool visible = true;
  float opacity = 1;
  /// Those that are not empty, in the order of drawing.
  std::vector<Cell> cells;

  friend bool operator==(const LevelTileLayer&, const LevelTileLayer&) = default;
};

/// An index into `Level::objects`.
struct ObjectReference {
  std::uint32_t index = 0;

  friend bool operator==(const ObjectReference&, const ObjectReference&) = default;
};

struct ObjectProperty {
  /// A member of a nested class is "outer.inner", and an element of a list is "list.0".
  std::string name;
  /// A colour, a file or an enum's value is text. A point is in the level's metres.
  std::variant<bool, std::int64_t, double, std::string, ObjectReference, Vec2> value;
  /// Only the server has it.
  bool secret = false;

  friend bool operator==(const ObjectProperty&, const ObjectProperty&) = default;
};

/// The numbers are in compiled levels: only ever append.
enum class ObjectShape : std::uint8_t { rectangle, ellipse, point, polygon, polyline };

struct LevelObject {
  /// The editor's own: Tiled's number, or LDtk's iid.
  std::string id;
  std::string class_name;
  std::string name;
  std::string layer;
  ObjectShape shape = ObjectShape::rectangle;
  /// The centre.
  Vec2 position;
  Vec2 size;
  /// In radians, counter-clockwise, about the centre.
  float angle = 0;
  /// Of a polygon or a polyline, in the level's metres.
  std::vector<Vec2> points;
  std::optional<LevelTile> tile;
  std::vector<ObjectProperty> properties;

  /// Null if it has none of that name.
  const ObjectProperty* property(std::string_view property_name) const;

  friend bool operator==(const LevelObject&, const LevelObject&) = default;
};

}  // namespace seamless::sim
