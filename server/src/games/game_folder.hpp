// A game in Lua is a folder. docs/games.md says what it holds.
#pragma once

#include <filesystem>
#include <string>

#include <seamless/importer/import.hpp>
#include <seamless/lua/limits.hpp>

#include "config/origins.hpp"
#include "core/game.hpp"
#include "sim/core/scripts.hpp"

namespace seamless::server {

struct GameFolder {
  std::string name;
  /// game.toml and every Lua file but the tests.
  sim::Scripts scripts;
  /// Those in tests/.
  sim::Scripts tests;
  /// Empty if it has no levels of its own.
  std::filesystem::path levels;
};

/// The folder's own, however its path is spelt.
std::string name_of_game(const std::filesystem::path& folder);

/// For the names of files, whose case Windows and macOS ignore.
std::string in_lower_case(std::string text);

/// These two throw std::runtime_error.
void check_name_of_game(const std::string& name);
GameFolder read_game_folder(const std::filesystem::path& folder);

/// With no levels yet. Throws lua::ScriptError, or cli::UsageError for game.toml.
Game make_game(const std::string& name, sim::Scripts scripts, lua::TimeLimit time);

/// With the settings that the game's levels are imported for.
importer::ImportOptions import_options_of(const Game& game);

/// Gives `game` the settings and the levels that suit it, and returns what came of the levels.
/// Throws sim::SettingError or sim::LevelError.
importer::LevelScan complete_game(Game& game, const sim::SettingChanges& settings,
                                  const std::filesystem::path& levels,
                                  const importer::LevelScan& previous = {},
                                  importer::Subfolders subfolders = importer::Subfolders::left_out);

/// Runs `work`, and puts the game's name before any error's message.
template <typename Work>
auto about_game(const std::string& name, const Work& work) {
  return Origin{.place = "the game " + name}.blame(work);
}

}  // namespace seamless::server
