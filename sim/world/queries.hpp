// What is in the way, and what is in an area, for rules and abilities alike.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sim/world/world.hpp"

namespace seamless::sim {

/// Gives a body as it was when `QueryFilter::as_seen_by` saw it, if it existed then.
using Rewind = std::function<std::optional<Body>(const Body& now)>;

/// As `Room::cast` and `Room::query`. With no `rewind`, all is as it now is.
std::optional<CastHit> cast_in(const World& world, const ShapeCast& cast,
                               const Rewind& rewind = {});
std::vector<BodyId> query_in(const World& world, const AreaQuery& area, const Rewind& rewind = {});

}  // namespace seamless::sim
