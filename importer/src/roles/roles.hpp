#pragma once

#include "roles/judge.hpp"

namespace seamless::importer {

/// Adds to the map's warnings. Throws LevelError, with an override to paste, if it is not clear
/// what players stand on.
MapRoles assign_roles(Map& map, const Overrides& overrides);

}  // namespace seamless::importer
