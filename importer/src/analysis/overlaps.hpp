#pragma once

#include <string>
#include <vector>

#include "analysis/space.hpp"

namespace seamless::importer {

/// Warns of crates that start in each other or in terrain, and of the designer's spawns that lie
/// in a crate or in each other. The physics has to force such bodies apart.
void warn_of_overlaps(Space& space, std::vector<std::string>& warnings);

}  // namespace seamless::importer
