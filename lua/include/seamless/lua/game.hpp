#pragma once

#include <string_view>

#include <seamless/lua/limits.hpp>
#include <seamless/sim/rules.hpp>

#include "sim/core/scripts.hpp"

namespace seamless::lua {

constexpr std::string_view rules_file = "rules.lua";

/// Gives `mode` the rules, classes and abilities in `scripts`. It runs the top of each script once,
/// to find what is wrong with it. Throws ScriptError.
sim::Mode with_scripts(sim::Mode mode, sim::Scripts scripts, TimeLimit time = live_time_limit);

}  // namespace seamless::lua
