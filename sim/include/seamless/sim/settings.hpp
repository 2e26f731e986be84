// Everything that tunes a room, in metres and seconds. docs/settings.md lists keys and ranges.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace seamless::sim {

/// The keys `player.*`.
struct PlayerSettings {
  float width = 0.8F;
  float height = 1.4F;
  float run_speed = 10;
  float acceleration = 60;
  float jump_speed = 17;
  float max_fall_speed = 30;
  bool collide = false;

  friend bool operator==(const PlayerSettings&, const PlayerSettings&) = default;
};

/// The keys `physics.*`.
struct PhysicsSettings {
  float gravity = 40;
  bool ghost_filter = true;

  friend bool operator==(const PhysicsSettings&, const PhysicsSettings&) = default;
};

/// The keys `level.*`, which take effect as a level is loaded.
struct LevelSettings {
  bool merge_tiles = true;

  friend bool operator==(const LevelSettings&, const LevelSettings&) = default;
};

struct Settings {
  /// 10 to 240.
  int tick_rate = 60;
  /// A snapshot goes out every `tick_rate / snapshot_rate` ticks, rounded, and at most each tick.
  int snapshot_rate = 30;
  /// 0 sends everything.
  float view_distance = 40;
  PlayerSettings player;
  PhysicsSettings physics;
  LevelSettings level;

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// One `--set KEY=VALUE`.
struct SettingChange {
  std::string key;
  std::string value;

  friend bool operator==(const SettingChange&, const SettingChange&) = default;
};
using SettingChanges = std::vector<SettingChange>;

/// Names the key, what is wrong with it and what would be right.
class SettingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Splits "KEY=VALUE". Throws SettingError.
SettingChange parse_setting(std::string_view assignment);

/// Returns `settings` with the changes made in order. Throws SettingError for a value out of
/// range, or for an unknown key, suggesting the nearest.
Settings with_changes(Settings settings, const SettingChanges& changes);

/// Every setting as a "KEY=VALUE" line, exact to the bit, for the wire and for replays.
std::string to_text(const Settings& settings);

/// Reads `to_text`, passing over keys that a later release added. Throws SettingError.
Settings settings_from_text(std::string_view text);

}  // namespace seamless::sim
