#pragma once

#include "assembly/frame.hpp"

namespace seamless::importer {

/// The level as the designer made it: with only the designer's spawns, which may be none. Adds
/// to the map's warnings. Throws LevelError.
Level assemble_level(Map& map, const MapRoles& roles, const Frame& frame, bool merge_tiles);

}  // namespace seamless::importer
