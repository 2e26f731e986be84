#pragma once

#include <vector>

#include <seamless/sim/internal/level_import.hpp>

#include "import/roles/judge.hpp"

namespace seamless::sim::importing {

/// By position in `Map::layers`.
using MapRoles = std::vector<LayerRoles>;

/// Adds to the map's warnings. Throws LevelError, with an override to paste, if it is not clear
/// what players stand on.
MapRoles assign_roles(Map& map, const Overrides& overrides);

LayerReport report_layer(const Layer& layer, const LayerRoles& roles);

}  // namespace seamless::sim::importing
