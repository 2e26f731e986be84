#pragma once

#include <vector>

#include "assembly/frame.hpp"

namespace seamless::importer {

/// Rough shapes for what is only drawn. They never make a level fail or much larger: what lies
/// outside it is left out, and so is a layer that would bring them above 4,096.
std::vector<Polygon> sketch_decorations(const Map& map, const MapRoles& roles, const Frame& frame);

}  // namespace seamless::importer
