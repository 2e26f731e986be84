#pragma once

#include <vector>

#include "assembly/objects.hpp"

namespace seamless::importer {

/// The pictures of the map's grid layers, from the back. Those of cells that became objects go to
/// `objects`. A layer that is past a limit is left out with a warning.
std::vector<LevelTileLayer> collect_tile_art(const Map& map, const MapRoles& roles,
                                             const Frame& frame, ObjectTable& objects,
                                             FeatureWarnings& warnings);

}  // namespace seamless::importer
