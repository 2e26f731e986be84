#pragma once

#include <vector>

#include <seamless/importer/import.hpp>

#include "roles/judge.hpp"

namespace seamless::importer {

/// By position in `Map::layers`.
using MapRoles = std::vector<LayerRoles>;

/// Adds to the map's warnings. Throws LevelError, with an override to paste, if it is not clear
/// what players stand on.
MapRoles assign_roles(Map& map, const Overrides& overrides);

LayerReport report_layer(const Layer& layer, const LayerRoles& roles);

}  // namespace seamless::importer
