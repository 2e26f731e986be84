#include "sim/rules/mode_setup.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "sim/core/platform.hpp"
#include "sim/core/spelling.hpp"

namespace seamless::sim {
namespace {

bool is_option(const Mode& mode, const SettingChange& change) {
  return !mode.options.empty() && change.key.starts_with(mode.name + '.');
}

std::optional<double> parse_number(std::string_view text) {
  if (text == "true") return 1;
  if (text == "false") return 0;
  double number = 0;
  if (!parse_decimal(text, number)) return std::nullopt;
  return number;
}

std::string parse_text(const ModeOption& option, const SettingChange& change) {
  if (option.choices.empty() || std::ranges::count(option.choices, change.value) > 0) {
    return change.value;
  }
  throw SettingError(fmt::format("{} must be one of {}, not '{}'", change.key,
                                 fmt::join(option.choices, ", "), change.value));
}

OptionValue parse_option(const ModeOption& option, const SettingChange& change) {
  if (option.text) return parse_text(option, change);
  const std::optional<double> number = parse_number(change.value);
  if (number && *number >= option.min && *number <= option.max &&
      (!option.whole || *number == std::floor(*number))) {
    return *number;
  }
  if (option.is_flag) {
    throw SettingError(fmt::format("{} must be true or false, not '{}'", change.key, change.value));
  }
  throw SettingError(fmt::format("{} must be a {}number from {} to {}, not '{}'", change.key,
                                 option.whole ? "whole " : "", option.min, option.max,
                                 change.value));
}

/// The likeliest slip with an option is to forget the `--mode` that it belongs to.
void refuse_other_modes_options(const Mode& mode, const SettingChanges& settings,
                                std::span<const Mode> others) {
  for (const Mode& other : others) {
    for (const SettingChange& change : settings) {
      if (other.name == mode.name || !is_option(other, change)) continue;
      throw SettingError(fmt::format("{} belongs to the mode {}, not {}: add --mode {}", change.key,
                                     other.name, mode.name, other.name));
    }
  }
}

Playlist in_order_of_play(const Mode& mode, const Playlist& levels) {
  if (mode.levels.empty()) return levels;
  Playlist ordered;
  for (const std::string& name : mode.levels) {
    if (SharedLevel level = level_named(levels, name)) ordered.push_back(std::move(level));
  }
  return ordered;
}

}  // namespace

void check_settings(const Mode& mode, const SettingChanges& settings,
                    std::span<const Mode> others) {
  refuse_other_modes_options(mode, settings, others);
  try {
    validate(mode.classes);
  } catch (const std::invalid_argument& error) {
    throw SettingError(fmt::format("the mode {}: {}", mode.name, error.what()));
  }
  resolve_options(mode, settings);
  resolve_settings(mode, settings);
}

SettingChanges without_options(const Mode& mode, const SettingChanges& settings) {
  SettingChanges rest = settings;
  std::erase_if(rest, [&](const SettingChange& change) { return is_option(mode, change); });
  return rest;
}

Settings resolve_settings(const Mode& mode, const SettingChanges& command_line,
                          const SettingChanges& level) {
  SettingChanges changes = mode.settings;
  for (const SettingChange& change : level) {
    if (change.key != "tick_rate" && change.key != "snapshot_rate") changes.push_back(change);
  }
  changes.insert(changes.end(), command_line.begin(), command_line.end());
  return with_changes({}, without_options(mode, changes));
}

std::vector<OptionValue> resolve_options(const Mode& mode, const SettingChanges& command_line) {
  std::vector<std::string> keys;
  std::vector<OptionValue> values;
  for (const ModeOption& option : mode.options) {
    keys.push_back(mode.name + '.' + option.name);
    values.push_back(option.text ? OptionValue(*option.text) : option.default_value);
  }
  for (const SettingChanges* changes : {&mode.settings, &command_line}) {
    for (const SettingChange& change : *changes) {
      if (!is_option(mode, change)) continue;
      const std::size_t index = std::ranges::find(keys, change.key) - keys.begin();
      if (index == keys.size()) {
        throw SettingError(fmt::format("unknown setting '{}': did you mean '{}'?", change.key,
                                       nearest_word(change.key, keys)));
      }
      values[index] = parse_option(mode.options[index], change);
    }
  }
  return values;
}

std::string objection(const Mode& mode, const Level& level) {
  for (const Role role : mode.required_zones) {
    if (std::ranges::find(level.zones, role, &Zone::role) != level.zones.end()) continue;
    return fmt::format("the level '{}' has no {}, which the mode {} needs", level.name, name(role),
                       mode.name);
  }
  return {};
}

SharedLevel level_named(const Playlist& levels, std::string_view name) {
  const auto found = std::ranges::find_if(
      levels, [&](const SharedLevel& level) { return level->level.name == name; });
  return found != levels.end() ? *found : nullptr;
}

std::string no_such_level(const Playlist& levels, std::string_view name) {
  std::vector<std::string> names;
  for (const SharedLevel& level : levels) names.push_back(level->level.name);
  return fmt::format("there is no level '{}': did you mean '{}'?", name, nearest_word(name, names));
}

SharedLevel level_after(const Mode& mode, const Playlist& levels, const Level& current) {
  const auto rank = [&](const Level& level) {
    return std::pair(std::ranges::find(mode.levels, level.name), std::string_view(level.name));
  };
  SharedLevel first;
  for (const SharedLevel& candidate : in_order_of_play(mode, levels)) {
    if (!objection(mode, candidate->level).empty()) continue;
    if (rank(candidate->level) > rank(current)) return candidate;
    if (!first) first = candidate;
  }
  return first;
}

Playlist playable_levels(const Mode& mode, const Playlist& levels,
                         std::vector<std::string>& warnings) {
  Playlist playable;
  std::string last_objection = "there is no level";
  for (const std::string& name : mode.levels) {
    if (level_named(levels, name)) continue;
    throw LevelError(fmt::format("the levels of {}: {}", mode.name, no_such_level(levels, name)));
  }
  for (const SharedLevel& level : in_order_of_play(mode, levels)) {
    if (std::string why = objection(mode, level->level); why.empty()) {
      playable.push_back(level);
    } else {
      warnings.push_back(why + ": skipped");
      last_objection = std::move(why);
    }
  }
  if (playable.empty()) {
    throw LevelError(
        fmt::format("no level to play: {}. Add one, or choose another mode", last_objection));
  }
  return playable;
}

}  // namespace seamless::sim
