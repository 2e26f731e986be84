#include "cli/offline_game.hpp"

#include <iostream>

#include <seamless/cli/internal/files.hpp>

#include "core/options.hpp"

namespace seamless::server {

sim::MatchDefinition offline_match(const GameFolder& folder, const sim::SettingChanges& settings,
                                   const std::filesystem::path& levels) {
  Game game = make_game(folder.name, folder.scripts, lua::offline_time_limit);
  std::filesystem::path source = folder.levels.empty() ? levels : folder.levels;
  if (source.empty()) source = cli::bundled_levels();
  const importer::LevelScan scan = complete_game(game, settings, source);
  if (!scan.errors.empty()) throw sim::LevelError(scan.errors.front());
  for (const std::string& warning : scan.warnings) std::cerr << "warning: " << warning << '\n';
  return {.mode = game.mode,
          .level = game.levels.front(),
          .playlist = std::make_shared<const sim::Playlist>(game.levels),
          .settings = settings,
          .seats = room_size_of(game, {})};
}

}  // namespace seamless::server
