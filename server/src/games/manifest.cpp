#include "games/manifest.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <vector>

#include <fmt/core.h>

#include <seamless/cli/internal/command.hpp>

#include "config/origins.hpp"
#include "config/toml_entries.hpp"
#include "sim/core/spelling.hpp"
#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

constexpr double largest_option = 1e15;

/// Runs `work`, and makes any error one of usage that names the entry's line.
void at_line_of(const TomlEntry& entry, const auto& work) {
  try {
    work();
  } catch (const std::exception& error) {
    Origin{.place = fmt::format("{}:{}", manifest_file, entry.line)}.reject(error.what());
  }
}

[[noreturn]] void refuse_key(const std::string& key, const std::vector<std::string>& known) {
  throw std::invalid_argument(fmt::format("unknown key '{}'{}", key, sim::suggestion(key, known)));
}

/// What `[options]` says of one option: its default alone, or a table.
struct OptionEntries {
  std::optional<TomlEntry> default_value;
  std::vector<TomlEntry> others;
};

TomlEntry::Type type_named(const std::string& name) {
  const std::vector<std::string> names{"text", "integer", "number", "flag"};
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw std::invalid_argument("a type is one of flag, integer, number and text, not '" + name +
                                "'");
  }
  return static_cast<TomlEntry::Type>(found - names.begin());
}

sim::ModeOption read_option(const std::string& name, const OptionEntries& entries) {
  using enum TomlEntry::Type;
  if (!entries.default_value) {
    at_line_of(entries.others.front(),
               [&] { throw std::invalid_argument(name + " needs a default"); });
  }
  const TomlEntry& given = entries.default_value.value_or(TomlEntry{});
  TomlEntry::Type type = given.type;
  sim::ModeOption option{.name = name, .min = -largest_option, .max = largest_option};
  for (const TomlEntry& entry : entries.others) {
    at_line_of(entry, [&] {
      if (entry.key == "type") {
        type = type_named(entry.value);
      } else if (entry.key == "choices") {
        option.choices.push_back(entry.value);
      } else {
        (entry.key == "min" ? option.min : option.max) =
            cli::parse_real(entry.value, -largest_option, largest_option);
      }
    });
  }
  at_line_of(given, [&] {
    if (type != text && !option.choices.empty())
      throw std::invalid_argument("only text has choices");
    if (type == flag) option = {.name = name, .max = 1, .is_flag = true};
    option.whole = type == integer || type == flag;
    if (type == text) option.text = given.value;
    // By way of a setting, which holds the default to the option's own limits.
    const sim::Mode alone{.name = "options", .options = {option}};
    const sim::OptionValue value =
        sim::resolve_options(alone, {{"options." + name, given.value}})[0];
    if (type != text) option.default_value = std::get<double>(value);
  });
  return option;
}

void note_option(std::map<std::string, OptionEntries>& options, TomlEntry entry,
                 const std::string& path) {
  const std::size_t dot = path.find('.');
  OptionEntries& option = options[path.substr(0, dot)];
  entry.key = dot == std::string::npos ? "default" : path.substr(dot + 1);
  const std::vector<std::string> keys{"default", "type", "min", "max", "choices"};
  if (std::ranges::count(keys, entry.key) == 0) refuse_key(entry.key, keys);
  if (entry.in_array && entry.key != "choices") {
    throw std::invalid_argument(
        path + " takes one value; for a choice, write { default = ..., choices = [...] }");
  }
  if (entry.key == "default") {
    option.default_value = std::move(entry);
  } else {
    option.others.push_back(std::move(entry));
  }
}

sim::Role zone_named(const std::string& name) {
  if (const std::optional<sim::Role> role = sim::role_named(name)) return *role;
  throw std::invalid_argument("there is no role '" + name + "': try checkpoint or goal");
}

void read_plain_key(Game& game, const TomlEntry& entry) {
  if (entry.key == "levels") return game.mode.levels.push_back(entry.value);
  if (entry.key == "art") {
    game.art = entry.value;
    return;
  }
  if (entry.key == "required_zones")
    return game.mode.required_zones.push_back(zone_named(entry.value));
  if (entry.key != "room_size" && entry.key != "max_players") {
    if (('\n' + sim::to_text(sim::Settings{})).find('\n' + entry.key + '=') != std::string::npos) {
      throw std::invalid_argument(entry.key + " goes in the table [settings]");
    }
    refuse_key(
        entry.key.substr(0, entry.key.find('.')),
        {"room_size", "max_players", "levels", "art", "required_zones", "settings", "options"});
  }
  const std::size_t count = cli::parse_integer(entry.value, 1, sim::max_players);
  if (entry.key == "room_size") game.room_size = count;
  if (entry.key == "max_players") game.mode.max_players = count;
  if (game.room_size > game.mode.max_players)
    throw std::invalid_argument("room_size is over max_players");
}

}  // namespace

Game read_manifest(const std::string& name, std::string_view text) {
  constexpr std::string_view settings_prefix = "settings.";
  constexpr std::string_view options_prefix = "options.";
  Game game{.mode = {.name = name}};
  std::map<std::string, OptionEntries> options;
  for (const TomlEntry& entry : read_toml_entries(text, std::string(manifest_file))) {
    at_line_of(entry, [&] {
      if (entry.key.starts_with(settings_prefix)) {
        game.mode.settings.push_back({entry.key.substr(settings_prefix.size()), entry.value});
        sim::with_changes({}, {game.mode.settings.back()});
      } else if (entry.key.starts_with(options_prefix)) {
        note_option(options, entry, entry.key.substr(options_prefix.size()));
      } else {
        read_plain_key(game, entry);
      }
    });
  }
  for (const auto& [option, entries] : options)
    game.mode.options.push_back(read_option(option, entries));
  return game;
}

}  // namespace seamless::server
