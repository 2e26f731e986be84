#pragma once

#include <vector>

#include "import/assembly/frame.hpp"

namespace seamless::sim::importing {

/// Rough shapes for what is only drawn. They never make a level fail or much larger: what lies
/// outside it is left out, and so is a layer that would bring them above 4,096.
std::vector<Polygon> sketch_decorations(const Map& map, const MapRoles& roles, const Frame& frame);

}  // namespace seamless::sim::importing
