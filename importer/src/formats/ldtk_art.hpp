// The images of an LDtk level's tiles.
#pragma once

#include <optional>

#include "files/document.hpp"
#include "map.hpp"

namespace seamless::importer {

/// Numbers the tiles of a tileset's definition.
Sheet add_ldtk_sheet(const Node& tileset, TileSheets& sheets);

/// The tile at the top left of an entity's `__tile`.
std::optional<LevelTile> read_ldtk_entity_picture(const Node& rectangle, const Node& tileset,
                                                  TileSheets& sheets);

/// The picture of one of a layer's `gridTiles` or `autoLayerTiles`, with its flips.
std::optional<LevelTile> read_ldtk_cell_picture(const Node& tile, const Sheet& sheet);

}  // namespace seamless::importer
