// The tables of options that rules and abilities share.
#pragma once

#include <seamless/sim/level.hpp>
#include <seamless/sim/things.hpp>

#include "values/options.hpp"

namespace seamless::lua {

/// With `as_seen_by` where it may rewind. `ignore` is for a table that names none.
sim::ShapeCast read_cast(lua_State* lua, Argument table, sim::BodyId ignore = sim::no_body);
sim::AreaQuery read_area(lua_State* lua, Argument table, sim::BodyId ignore = sim::no_body);
/// What either costs, in instructions.
constexpr std::int64_t cost_of_a_search(std::size_t things) {
  return 60 + 2 * static_cast<std::int64_t>(things);
}

/// For the keys that a spawn and a launch both have. `spawn.position` is their default.
void take_spawn(const Options& options, sim::ThingSpawn& spawn);

}  // namespace seamless::lua
