#pragma once

#include "assembly/frame.hpp"

namespace seamless::importer {

struct AssemblyOptions {
  bool merge_tiles = true;
  /// Whether the level carries the pictures of its tile layers.
  bool tile_art = true;
};

/// The level as the designer made it: with only the designer's spawns, which may be none. Adds
/// to the map's warnings. Throws LevelError.
Level assemble_level(Map& map, const MapRoles& roles, const Frame& frame,
                     const AssemblyOptions& options);

}  // namespace seamless::importer
