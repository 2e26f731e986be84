#include "games/game_folder.hpp"

#include <algorithm>
#include <locale>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include <seamless/cli/internal/files.hpp>
#include <seamless/lua/abilities.hpp>
#include <seamless/lua/game.hpp>

#include "games/manifest.hpp"
#include "sim/core/spelling.hpp"
#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

namespace fs = std::filesystem;

/// The names that the server looks for may be in any case, as on Windows and macOS.
std::string standard_name(const std::string& name) {
  std::string lower = in_lower_case(name);
  for (const std::string_view known : {lua::rules_file, lua::abilities_file, manifest_file}) {
    if (lower == known) return lower;
  }
  // A game would run without either of these, and nobody would learn why.
  for (const std::string_view known : {lua::abilities_file, manifest_file}) {
    const bool is_hidden_extension = lower == std::string(known) + ".txt";
    const bool is_slip = sim::is_slip_for(lower, known) &&
                         fs::path(lower).extension() == fs::path(known).extension();
    if (is_hidden_extension || is_slip) {
      throw std::runtime_error(fmt::format("it has a file {}: did you mean {}?", name, known));
    }
  }
  if (lower.starts_with("tests/")) return "tests/" + name.substr(name.find('/') + 1);
  return name;
}

std::string read_script(const fs::path& file) {
  std::string text = cli::read_file(file);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw std::runtime_error(file.string() + " is in UTF-16: save it as UTF-8");
  }
  return text;
}

void check_size(const sim::Scripts& scripts) {
  if (scripts.size() > sim::script_limit::files ||
      size_in_bytes(scripts) > sim::script_limit::bytes) {
    throw std::runtime_error(fmt::format("it has over {} scripts, or over {} KiB of them",
                                         sim::script_limit::files,
                                         sim::script_limit::bytes >> 10U));
  }
}

}  // namespace

std::string in_lower_case(std::string text) {
  for (char& letter : text) letter = std::tolower(letter, std::locale::classic());
  return text;
}

std::string name_of_game(const fs::path& folder) {
  const fs::path whole = fs::absolute(folder).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

void check_name_of_game(const std::string& name) {
  // Its options are the settings NAME.*, which must not be the server's own.
  const bool is_taken =
      ('\n' + sim::to_text(sim::Settings{})).find('\n' + name + '.') != std::string::npos;
  if (name.empty() || !protocol::is_valid_name(name) || is_taken) {
    throw std::runtime_error("a game cannot have this name: rename its folder");
  }
}

GameFolder read_game_folder(const fs::path& folder) {
  GameFolder game{.name = name_of_game(folder)};
  if (!fs::is_directory(folder)) {
    throw std::runtime_error(folder.string() +
                             " is not a folder; 'seamless-server new' makes a game");
  }
  check_name_of_game(game.name);
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::follow_directory_symlink),
       end;
       entry != end; ++entry) {
    constexpr int deepest = 8;
    const bool is_hidden = entry->path().filename().string().starts_with('.');
    if (is_hidden || entry.depth() == deepest) entry.disable_recursion_pending();
    if (is_hidden) continue;
    const std::string name =
        standard_name(entry->path().lexically_relative(folder).generic_string());
    if (in_lower_case(name) == "levels") game.levels = entry->path();
    if (entry->is_directory() || (!name.ends_with(".lua") && name != manifest_file)) continue;
    sim::Scripts& scripts = name.starts_with("tests/") ? game.tests : game.scripts;
    if (std::ranges::count(scripts, name, &sim::Script::name) > 0) {
      throw std::runtime_error(
          fmt::format("it has {} twice, in two letter cases: remove one", name));
    }
    scripts.push_back({name, read_script(entry->path())});
    check_size(scripts);
  }
  std::ranges::sort(game.scripts, {}, &sim::Script::name);
  std::ranges::sort(game.tests, {}, &sim::Script::name);
  return game;
}

Game make_game(const std::string& name, sim::Scripts scripts, lua::TimeLimit time) {
  const auto manifest = std::ranges::find(scripts, manifest_file, &sim::Script::name);
  Game game = read_manifest(name, manifest != scripts.end() ? manifest->text : "");
  game.mode = lua::with_scripts(std::move(game.mode), std::move(scripts), time);
  return game;
}

importer::ImportOptions import_options_of(const Game& game) {
  return {.settings = sim::without_options(game.mode, game.settings),
          .defaults = game.mode.scripts ? game.mode.settings : sim::SettingChanges{}};
}

importer::LevelScan complete_game(Game& game, const sim::SettingChanges& settings,
                                  const fs::path& levels, const importer::LevelScan& previous,
                                  importer::Subfolders subfolders) {
  sim::check_settings(game.mode, settings, {});
  game.settings = settings;
  const importer::ImportOptions options = import_options_of(game);
  importer::LevelScan scan =
      importer::scan_levels(levels, options.settings, previous, options.defaults, subfolders);
  game.levels = sim::playable_levels(game.mode, scan.levels, scan.warnings);
  return scan;
}

}  // namespace seamless::server
