#include "sim/rules/mode_setup.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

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
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

double parse_option(const ModeOption& option, const SettingChange& change) {
  const std::optional<double> number = parse_number(change.value);
  if (number && *number >= option.min && *number <= option.max &&
      (!option.whole || *number == std::floor(*number))) {
    return *number;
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

std::vector<double> resolve_options(const Mode& mode, const SettingChanges& command_line) {
  std::vector<std::string> keys;
  std::vector<double> values;
  for (const ModeOption& option : mode.options) {
    keys.push_back(mode.name + '.' + option.name);
    values.push_back(option.default_value);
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

Playlist playable_levels(const Mode& mode, const Playlist& levels,
                         std::vector<std::string>& warnings) {
  Playlist playable;
  std::string last_objection = "there is no level";
  for (const SharedLevel& level : levels) {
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
