#pragma once

#include "roles/judge.hpp"

namespace seamless::importer {

/// Adds to the map's warnings each role, or lack of one, that the designer may not have meant.
void warn_of_guesses(Map& map, const MapRoles& roles, const Overrides& overrides);

}  // namespace seamless::importer
