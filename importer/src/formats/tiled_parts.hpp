#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "files/document.hpp"
#include "files/files.hpp"
#include "formats/tiled_project.hpp"
#include "formats/tiled_tileset.hpp"

namespace seamless::importer {

/// Reads tilesets, templates and objects, which all refer to each other. Each file is read once.
class TiledParts {
 public:
  TiledParts(Files& files, const std::filesystem::path& map_file, Point tile_size,
             TiledProject& project, TileSheets& sheets, MemoryBudget& budget);

  /// The tilesets that a map or a template lists.
  TilesetList read_tilesets(const Node& owner);
  std::vector<Thing> read_objects(const Node& layer, const TilesetList& tilesets);

 private:
  /// An object as the file has it, which is also what a template is.
  struct Draft {
    enum class Form { rectangle, ellipse, capsule, point, polygon, polyline, text };

    Label label;
    Form form = Form::rectangle;
    Point size;
    double rotation_degrees = 0;
    std::vector<Point> points;
    std::optional<TileUse> tile;

    Outline outline() const;
    ObjectShape shape() const;
  };

  Tileset read_tileset(const Node& node);
  Tileset::Tile read_tile(const Node& node, const Tileset::Tile& plain);
  SheetLayout read_image(const Node& owner, const Node& tileset) const;
  std::optional<LevelTile> read_own_picture(const Node& tile, const Node& tileset, Point size);
  std::shared_ptr<const Tileset> find_tileset(const Node& node);
  Draft read_draft(const Node& node, const TilesetList& tilesets);
  Thing read_object(const Node& node, const TilesetList& tilesets);

  template <typename Part, typename Read>
  const Part& load(std::string_view kind, const Node& reference,
                   std::map<std::filesystem::path, Part>& loaded, const Read& read);

  Files& files_;
  Point tile_size_;
  TiledProject& project_;
  TileSheets& sheets_;
  MemoryBudget& budget_;
  TilesetList no_tilesets_;
  /// The map, and then each file that the one before it refers to.
  std::vector<std::filesystem::path> open_files_;
  std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<std::filesystem::path, Draft> templates_;
};

}  // namespace seamless::importer
