#include "core/gate/room_game.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

constexpr std::size_t max_own_levels = 64;
constexpr std::size_t max_own_settings = 128;

/// Throws sim::SettingError.
void add_own_settings(Game& game, const protocol::RoomSetup& setup) {
  if (setup.options.size() + setup.settings.size() > max_own_settings) {
    throw sim::SettingError(
        fmt::format("a room may have {} options and settings", max_own_settings));
  }
  for (const auto& [key, value] : setup.settings) {
    if (key == "tick_rate" || key == "snapshot_rate" || key.starts_with("level.")) {
      throw sim::SettingError(key + " is the same for all the rooms of a server");
    }
    sim::with_changes({}, {{key, value}});
    game.settings.push_back({key, value});
  }
  for (const auto& [key, value] : setup.options) {
    if (game.mode.options.empty()) throw sim::SettingError(game.mode.name + " has no options");
    if (!protocol::is_valid_name(value, protocol::max_detail_bytes)) {
      throw sim::SettingError(key + " must be plain text of at most 256 bytes");
    }
    game.settings.push_back({game.mode.name + '.' + key, value});
  }
  sim::check_settings(game.mode, game.settings, {});
}

}  // namespace

protocol::Leave refusal_listing(protocol::Reason reason, const std::vector<std::string>& names) {
  protocol::Leave leave{reason};
  for (const std::string& name : names) {
    if (leave.detail.size() >= protocol::max_detail_bytes) break;
    leave.detail += (leave.detail.empty() ? "It has: " : ", ") + name;
  }
  return leave;
}

protocol::Leave unknown_level(const Game& game) {
  std::vector<std::string> names;
  for (const sim::SharedLevel& level : game.levels) {
    if (names.size() < max_own_levels) names.push_back(level->level.name);
  }
  return refusal_listing(protocol::Reason::unknown_level, names);
}

Outcome<SharedGame> game_for(const SharedGame& game, const protocol::RoomSetup& setup,
                             const sim::Playlist& known, const HostOptions& options) {
  const auto refuse = [](const std::string& why) {
    return protocol::Leave{protocol::Reason::bad_setup,
                           "The cause: " + why + (why.ends_with('?') ? "" : ".")};
  };
  if (setup.size > game->mode.max_players) {
    return refuse(
        fmt::format("{} is for up to {} players", game->mode.name, game->mode.max_players));
  }
  if (setup.levels.empty() && setup.options.empty() && setup.settings.empty()) return game;
  if (setup.levels.size() > max_own_levels) {
    return refuse(fmt::format("a room may have {} levels", max_own_levels));
  }

  Game own = *game;
  try {
    add_own_settings(own, setup);
  } catch (const sim::SettingError& error) {
    return refuse(error.what());
  }
  if (!setup.levels.empty()) {
    own.levels.clear();
    own.mode.levels = setup.levels;
  }
  bool is_loading = false;
  for (const std::string& name : setup.levels) {
    if (std::ranges::count(setup.levels, name) > 1)
      return refuse(name + " is among its levels twice");
    StoredLevel found{sim::level_named(game->levels, name)};
    if (!found.level) found.level = sim::level_named(known, name);
    if (!found.level && options.stored_level) found = options.stored_level(name);
    is_loading |= found.is_loading;
    if (found.is_loading) continue;
    if (!found.level) return unknown_level(*game);
    if (const std::string why = sim::objection(own.mode, found.level->level); !why.empty()) {
      return refuse(why);
    }
    own.levels.push_back(std::move(found.level));
  }
  if (is_loading) return NotYet{};
  return std::make_shared<const Game>(std::move(own));
}

}  // namespace seamless::server
