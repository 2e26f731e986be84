#include "formats/ldtk_art.hpp"

#include <cmath>

namespace seamless::importer {

Sheet add_ldtk_sheet(const Node& tileset, TileSheets& sheets) {
  const double side = tileset["tileGridSize"].number();
  const double columns = tileset["__cWid"].number();
  return sheets.add({.name = tileset["identifier"].name(),
                     .image = std::string(tileset["relPath"].text()),
                     .image_size = {tileset["pxWid"].number(), tileset["pxHei"].number()},
                     .tile_size = {side, side},
                     .margin = tileset["padding"].number(),
                     .spacing = tileset["spacing"].number(),
                     .columns = columns,
                     .tile_count = columns * tileset["__cHei"].number()});
}

std::optional<LevelTile> read_ldtk_entity_picture(const Node& rectangle, const Node& tileset,
                                                  TileSheets& sheets) {
  const Sheet sheet = add_ldtk_sheet(tileset, sheets);
  if (sheet.tile_count == 0) return std::nullopt;
  const double step = tileset["tileGridSize"].number() + tileset["spacing"].number();
  const auto cell_at = [&](const Node& pixels) {
    return std::floor((pixels.number() - tileset["padding"].number()) / step);
  };
  const double id = cell_at(rectangle["y"]) * sheet.columns + cell_at(rectangle["x"]);
  if (id < 0 || id >= sheet.tile_count) return std::nullopt;
  return sheet.tile(static_cast<std::uint32_t>(id));
}

std::optional<LevelTile> read_ldtk_cell_picture(const Node& tile, const Sheet& sheet) {
  const std::optional<LevelTile> picture =
      sheet.tile(static_cast<std::uint32_t>(tile["t"].whole_number()));
  if (!picture) return std::nullopt;
  const auto flips = static_cast<unsigned>(tile["f"].whole_number());
  return LevelTile{picture->index, (flips & 1U) != 0, (flips & 2U) != 0};
}

}  // namespace seamless::importer
