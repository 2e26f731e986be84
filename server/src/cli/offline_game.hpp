#pragma once

#include <filesystem>

#include "games/game_folder.hpp"
#include "sim/rules/match.hpp"

namespace seamless::server {

/// A match of a game's folder on its first level, for a command that plays with no network.
/// `levels` is for a game that has none, and empty takes the bundled ones. Warnings go to standard
/// error.
sim::MatchDefinition offline_match(const GameFolder& folder, const sim::SettingChanges& settings,
                                   const std::filesystem::path& levels);

}  // namespace seamless::server
