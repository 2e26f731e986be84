#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <seamless/lua/limits.hpp>

#include "sim/core/scripts.hpp"
#include "sim/world/abilities.hpp"

namespace seamless::lua {

constexpr std::string_view abilities_file = "abilities.lua";

/// Runs abilities.lua, which may have come from anyone. It throws ScriptError, and so may each
/// turn.
std::unique_ptr<sim::Abilities> load_abilities(std::shared_ptr<const sim::Scripts> scripts,
                                               TimeLimit time = live_time_limit);

/// abilities.lua and what it requires. Throws ScriptError.
sim::Scripts scripts_of_abilities(const sim::Scripts& scripts);

}  // namespace seamless::lua
