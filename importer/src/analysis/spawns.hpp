#pragma once

#include <string>
#include <vector>

#include "analysis/space.hpp"

namespace seamless::importer {

/// Where a player from that spawn comes to stand, if anywhere.
std::optional<Vec2> spawn_landing(Space& space, Vec2 spawn);

/// The designer's spawns, and after them as many more as a full room needs and the ground allows.
/// Never empty.
std::vector<Vec2> complete_spawns(Space& space, const Settings& settings,
                                  std::vector<std::string>& warnings);

/// Where in or below a checkpoint a player can safely stand, nearest to its middle.
Vec2 respawn_point(Space& space, const Zone& checkpoint);

}  // namespace seamless::importer
