// What a mode, the command line and a level make of one another.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/sim/rules.hpp>

#include "sim/level/compiled_level.hpp"

namespace seamless::sim {

/// Throws SettingError unless a match in `mode` would accept `settings`. For an option of one of
/// the `others`, it names that mode.
void check_settings(const Mode& mode, const SettingChanges& settings, std::span<const Mode> others);

/// `settings` without the mode's own options, as `with_changes` and the level importer take them.
SettingChanges without_options(const Mode& mode, const SettingChanges& settings);

/// The command line's beat the level's, which beat the mode's. A level has no say in the tick and
/// snapshot rates, which stay the same for a room's whole life.
Settings resolve_settings(const Mode& mode, const SettingChanges& command_line,
                          const SettingChanges& level = {});

/// In the order of `mode.options`. Throws SettingError.
std::vector<double> resolve_options(const Mode& mode, const SettingChanges& command_line);

/// Why `mode` cannot be played on `level`. Empty if it can.
std::string objection(const Mode& mode, const Level& level);

/// Adds a warning for each level that it leaves out. Throws LevelError if none is left.
Playlist playable_levels(const Mode& mode, const Playlist& levels,
                         std::vector<std::string>& warnings);

}  // namespace seamless::sim
