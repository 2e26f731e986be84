#pragma once

#include <string>
#include <vector>

#include "analysis/space.hpp"

namespace seamless::importer {

/// Warns of the designer's spawns that have no ground, are deadly or are sealed in, and of
/// checkpoints that bring players back in a hazard.
void warn_of_bad_starts(Space& space, std::vector<std::string>& warnings);

}  // namespace seamless::importer
