#pragma once

#include <string>
#include <vector>

#include "analysis/space.hpp"

namespace seamless::importer {

/// Warns of tunnels that are too low for the player and of shafts that are too narrow: gaps
/// that look like a way through, since they have room for the player at both ends.
void warn_of_tight_passages(Space& space, std::vector<std::string>& warnings);

}  // namespace seamless::importer
