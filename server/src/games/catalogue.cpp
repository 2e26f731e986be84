#include "games/catalogue.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "games/game_folder.hpp"
#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

void add_new(std::vector<std::string>& known, const std::vector<std::string>& lines) {
  std::set<std::string> seen(known.begin(), known.end());
  for (const std::string& line : lines) {
    if (seen.insert(line).second) known.push_back(line);
  }
}

}  // namespace

Catalogue::Catalogue(const ServeOptions& options, const std::vector<sim::Mode>& modes)
    : default_levels_(options.levels),
      subfolders_(options.levels_recursive ? importer::Subfolders::included
                                           : importer::Subfolders::left_out),
      has_room_size_(options.origins.of("room_size").is_given) {
  for (const std::filesystem::path& folder : options.games) {
    const std::string name = name_of_game(folder);
    if (std::ranges::count(names_, name) > 0) {
      options.origins.of("game").reject("two games are called " + name + ": rename one's folder");
    }
    names_.push_back(name);
  }
  const std::vector<std::string> games = names_;
  for (const sim::Mode& mode : modes) names_.push_back(mode.name);

  for (const std::filesystem::path& folder : options.games) {
    Entry& entry = entries_.emplace_back(Entry{.folder = folder});
    about_game(name_of_game(folder), [&] { load(entry, nullptr, options.settings); });
  }
  for (const sim::Mode& mode : modes) {
    if (std::ranges::count(games, mode.name) > 0) continue;
    Entry entry{.is_extra = !games.empty() && !options.origins.of("mode").is_given};
    try {
      options.origins.of("levels").blame([&] { load(entry, &mode, options.settings); });
      entries_.push_back(std::move(entry));
    } catch (const std::runtime_error&) {
      if (!entry.is_extra) throw;
    }
  }
}

void Catalogue::reload(const sim::SettingChanges& settings) {
  findings_ = {};
  for (Entry& entry : entries_) {
    const SharedGame old = entry.game;
    try {
      load(entry, entry.folder.empty() ? &old->mode : nullptr, settings);
    } catch (const std::exception& error) {
      entry.is_stale = true;
      if (entry.is_extra) continue;
      findings_.errors.push_back(
          entry.folder.empty()
              ? fmt::format("{}; the old levels stay", error.what())
              : fmt::format("the game {} stays as it was: {}", old->mode.name, error.what()));
    }
  }
}

void Catalogue::load(Entry& entry, const sim::Mode* mode, const sim::SettingChanges& settings) {
  Game game;
  std::filesystem::path levels = default_levels_;
  if (mode != nullptr) {
    game.mode = *mode;
  } else {
    GameFolder folder = read_game_folder(entry.folder);
    game = make_game(folder.name, std::move(folder.scripts), lua::live_time_limit);
    if (!folder.levels.empty()) levels = folder.levels;
    if (!game.art.empty()) game.art = entry.folder / game.art;
    if (!game.art.empty() && !is_directory(game.art)) {
      throw std::runtime_error("art in game.toml names " + game.art.string() +
                               ", which is not a folder");
    }
    if (has_room_size_) game.room_size.reset();
  }
  entry.scan =
      complete_game(game, settings_for(game.mode, settings), levels, entry.scan, subfolders_);
  entry.game = std::make_shared<const Game>(std::move(game));
  entry.levels = levels;
  entry.is_stale = !entry.scan.errors.empty();
  if (entry.is_extra) return;
  add_new(findings_.errors, entry.scan.errors);
  add_new(findings_.warnings, entry.scan.warnings);
}

/// Without the others' options, and with the rates that a shard ticks all of its rooms by.
sim::SettingChanges Catalogue::settings_for(const sim::Mode& mode, sim::SettingChanges settings) {
  std::erase_if(settings, [&](const sim::SettingChange& change) {
    const auto owns = [&](const std::string& name) { return change.key.starts_with(name + '.'); };
    return !owns(mode.name) && std::ranges::any_of(names_, owns);
  });
  const sim::Settings own = sim::resolve_settings(mode, settings);
  if (!rates_) rates_ = own;
  if (own.tick_rate == rates_->tick_rate && own.snapshot_rate == rates_->snapshot_rate)
    return settings;
  if (mode.scripts) {
    throw sim::SettingError(fmt::format(
        "all games of a server share the tick_rate and snapshot_rate that its first had at the "
        "start, {} and {}: give it those, or a server of its own",
        rates_->tick_rate, rates_->snapshot_rate));
  }
  settings.push_back({"tick_rate", std::to_string(rates_->tick_rate)});
  settings.push_back({"snapshot_rate", std::to_string(rates_->snapshot_rate)});
  return settings;
}

Games Catalogue::games() const {
  Games games(entries_.size());
  std::ranges::transform(entries_, games.begin(), &Entry::game);
  return games;
}

}  // namespace seamless::server
