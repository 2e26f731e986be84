// The rules' questions about terrain and platforms, as they stand.
#pragma once

#include <optional>
#include <vector>

#include <seamless/sim/things.hpp>

#include "sim/collision/convex.hpp"
#include "sim/level/scenery.hpp"

namespace seamless::sim {

/// The first terrain or platform that `shape` meets as it goes by `move`.
std::optional<CastHit> cast_on(Scenery& scenery, const Convex& shape, Vec2 move, BodyId ignore);

/// The ids, ascending, of the platforms, moving hazards and devices that overlap `area`. A device
/// that is terrain counts only while it is active.
std::vector<BodyId> parts_in(Scenery& scenery, const Convex& area);

}  // namespace seamless::sim
