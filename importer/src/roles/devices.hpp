#pragma once

#include "roles/judge.hpp"

namespace seamless::importer {

/// Decides what takes a look at the whole map: what switches turn over, which gates are in play,
/// and whether coins, gems and keys become pickups. Adds to the map's warnings.
void settle_devices(Map& map, MapRoles& roles);

}  // namespace seamless::importer
