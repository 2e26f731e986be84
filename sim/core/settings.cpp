#include <algorithm>
#include <array>
#include <charconv>
#include <variant>

#include <fmt/core.h>

#include <seamless/sim/settings.hpp>

#include "sim/core/platform.hpp"
#include "sim/core/setting_keys.hpp"
#include "sim/core/spelling.hpp"

namespace seamless::sim {

std::array<SettingKey, setting_count> keys_of(Settings& settings) {
  PlayerSettings& player = settings.player;
  PhysicsSettings& physics = settings.physics;
  return std::to_array<SettingKey>({
      {"tick_rate", &settings.tick_rate, 10, 240},
      {"snapshot_rate", &settings.snapshot_rate, 1, 240},
      {"view_distance", &settings.view_distance, 0, 100'000},
      {"player.width", &player.width, 0.1F, 8},
      {"player.height", &player.height, 0.1F, 8},
      {"player.collide", &player.collide},
      {"player.run_speed", &player.run_speed, 0, 100},
      {"player.acceleration", &player.acceleration, 1, 100'000},
      {"player.air_control", &player.air_control, 0, 1},
      {"player.ice_control", &player.ice_control, 0, 1},
      {"player.max_slope_degrees", &player.max_slope_degrees, 0, 70},
      {"player.max_fall_speed", &player.max_fall_speed, 1, 100},
      {"player.nudge", &player.nudge, 0, 0.5F},
      {"player.jump", &player.jump},
      {"player.jump_speed", &player.jump_speed, 0, 100},
      {"player.jump_release_gravity", &player.jump_release_gravity, 1, 20},
      {"player.coyote_time", &player.coyote_time, 0, 1},
      {"player.jump_buffer", &player.jump_buffer, 0, 1},
      {"player.wall_slide", &player.wall_slide},
      {"player.wall_slide_speed", &player.wall_slide_speed, 0, 100},
      {"player.wall_jump", &player.wall_jump},
      {"player.wall_jump_speed", &player.wall_jump_speed, 0, 100},
      {"player.wall_jump_time", &player.wall_jump_time, 0, 1},
      {"player.dash", &player.dash},
      {"player.dash_speed", &player.dash_speed, 0, 100},
      {"player.dash_time", &player.dash_time, 0.01F, 1},
      {"player.dash_cooldown", &player.dash_cooldown, 0, 60},
      {"player.dash_knockback", &player.dash_knockback, 0, 100},
      {"player.climb", &player.climb},
      {"player.climb_speed", &player.climb_speed, 0, 100},
      {"player.drop_through", &player.drop_through},
      {"player.rigid", &player.rigid},
      {"player.air_jumps", &player.air_jumps, 0, 100},
      {"physics.gravity", &physics.gravity, 0.1F, 500},
      {"physics.ghost_filter", &physics.ghost_filter},
      {"physics.eject_radius", &physics.eject_radius, 0, 16},
      {"physics.crate_density", &physics.crate_density, 0.05F, 20},
      {"physics.crate_friction", &physics.crate_friction, 0, 2},
      {"level.merge_tiles", &settings.level.merge_tiles},
      {"input.buttons", &settings.input.buttons, 8, 16},
      {"input.stick", &settings.input.stick},
      {"input.aim", &settings.input.aim},
      {"input.rewind", &settings.input.rewind, 0, 1},
  });
}

namespace {

std::string text_of(const SettingKey& setting) {
  return std::visit([](const auto* value) { return fmt::format("{}", *value); }, setting.value);
}

[[noreturn]] void refuse(const SettingKey& setting, std::string_view given) {
  const std::string wanted =
      std::holds_alternative<bool*>(setting.value)
          ? "true or false"
          : fmt::format("a {}number from {} to {}",
                        std::holds_alternative<int*>(setting.value) ? "whole " : "", setting.low,
                        setting.high);
  throw SettingError(fmt::format("{} must be {}, not '{}'", setting.key, wanted, given));
}

bool in_range(const SettingKey& setting) {
  const float number =
      std::visit([](auto* value) { return static_cast<float>(*value); }, setting.value);
  return number >= setting.low && number <= setting.high;
}

bool parse(std::string_view text, bool& value) {
  value = text == "true";
  return value || text == "false";
}

bool parse(std::string_view text, float& value) { return parse_decimal(text, value); }

bool parse(std::string_view text, int& value) {
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc{} && result.ptr == end;
}

/// False if there is no such key.
bool assign(Settings& settings, const SettingChange& change) {
  for (const SettingKey& setting : keys_of(settings)) {
    if (setting.key != change.key) continue;
    const bool parsed =
        std::visit([&](auto* value) { return parse(change.value, *value); }, setting.value);
    if (!parsed || !in_range(setting)) refuse(setting, change.value);
    return true;
  }
  return false;
}

std::string trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(blanks) - first + 1));
}

}  // namespace

SettingChange parse_setting(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    throw SettingError(
        fmt::format("'{}' is not a setting: write KEY=VALUE, such as tick_rate=60", assignment));
  }
  return {trimmed(assignment.substr(0, equals)), trimmed(assignment.substr(equals + 1))};
}

Settings with_changes(Settings settings, const SettingChanges& changes) {
  for (const SettingChange& change : changes) {
    if (assign(settings, change)) continue;
    std::vector<std::string> keys;
    for (const SettingKey& setting : keys_of(settings)) keys.emplace_back(setting.key);
    throw SettingError(fmt::format("there is no setting '{}'; did you mean '{}'?", change.key,
                                   nearest_word(change.key, keys)));
  }
  return settings;
}

void validate(const Settings& settings) {
  Settings copy = settings;
  for (const SettingKey& setting : keys_of(copy)) {
    if (!in_range(setting)) refuse(setting, text_of(setting));
  }
}

std::string to_text(const Settings& settings) {
  Settings copy = settings;
  std::string text;
  for (const SettingKey& setting : keys_of(copy)) {
    text += fmt::format("{}={}\n", setting.key, text_of(setting));
  }
  return text;
}

Settings settings_from_text(std::string_view text) {
  Settings settings;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!line.empty()) assign(settings, parse_setting(line));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return settings;
}

}  // namespace seamless::sim
