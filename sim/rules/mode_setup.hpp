// What a mode, the command line and a level make of one another.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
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

using OptionValue = std::variant<double, std::string>;

/// In the order of `mode.options`. Throws SettingError.
std::vector<OptionValue> resolve_options(const Mode& mode, const SettingChanges& command_line);

/// Why `mode` cannot be played on `level`. Empty if it can.
std::string objection(const Mode& mode, const Level& level);

/// Null if there is none. `no_such_level` is the sentence for that, with a suggestion.
SharedLevel level_named(const Playlist& levels, std::string_view name);
std::string no_such_level(const Playlist& levels, std::string_view name);

/// The next that suits the mode, in its order and wrapping round. Null if none does.
SharedLevel level_after(const Mode& mode, const Playlist& levels, const Level& current);

/// In the mode's order. Adds a warning for each level that does not suit it. Throws LevelError if
/// none is left, or if the mode names one that is missing.
Playlist playable_levels(const Mode& mode, const Playlist& levels,
                         std::vector<std::string>& warnings);

}  // namespace seamless::sim
