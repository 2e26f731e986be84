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
  /// With other players.
  bool collide = false;

  float run_speed = 10;
  /// For speeding up and for stopping.
  float acceleration = 60;
  /// The share of `acceleration` that is left in the air, and on ice.
  float air_control = 1;
  float ice_control = 0.15F;
  float max_slope_degrees = 50;
  float max_fall_speed = 30;
  /// How far a player is moved to get round a corner that it only just missed. 0 turns it off.
  float nudge = 0.2F;

  bool jump = true;
  /// A jump that is held rises jump_speed² / 2g.
  float jump_speed = 17;
  /// Multiplies gravity while a jump that was let go still rises. With 1, all jumps are equal.
  float jump_release_gravity = 2.5F;
  /// How long after leaving the ground a jump still works.
  float coyote_time = 0.1F;
  /// How long before landing a jump may be pressed.
  float jump_buffer = 0.1F;

  bool wall_slide = true;
  float wall_slide_speed = 4;
  bool wall_jump = true;
  /// The speed away from the wall, and how long steering waits afterwards.
  float wall_jump_speed = 10;
  float wall_jump_time = 0.15F;

  bool dash = true;
  float dash_speed = 24;
  float dash_time = 0.15F;
  /// From the end of one dash to the start of the next.
  float dash_cooldown = 0.5F;
  /// The speed that a dash gives a player whom it hits.
  float dash_knockback = 18;

  bool climb = true;
  float climb_speed = 6;
  bool drop_through = true;

  /// Makes the player a Box2D body in contact with terrain, in place of a box that is swept.
  bool rigid = false;

  /// Jumps allowed between landings, beyond the one from the ground.
  int air_jumps = 0;

  friend bool operator==(const PlayerSettings&, const PlayerSettings&) = default;
};

/// The keys `physics.*`.
struct PhysicsSettings {
  float gravity = 40;
  /// False turns off the pre-solve filter, and all other seam handling of players that are not
  /// rigid. It is for comparison.
  bool ghost_filter = true;
  /// How far a body deep in terrain may be moved to a free place, before it respawns instead.
  float eject_radius = 4;
  /// By area. A player's is 1.
  float crate_density = 0.5F;
  float crate_friction = 0.6F;

  friend bool operator==(const PhysicsSettings&, const PhysicsSettings&) = default;
};

/// The keys `level.*`, which take effect as a level is loaded.
struct LevelSettings {
  bool merge_tiles = true;

  friend bool operator==(const LevelSettings&, const LevelSettings&) = default;
};

/// The keys `input.*`: the parts of a `PlayerInput` that a game uses, and that clients so send.
struct InputSettings {
  /// 8 to 16.
  int buttons = 8;
  bool stick = false;
  bool aim = false;
  /// How many seconds back the rules can look, to see the room as a player saw it.
  float rewind = 0;

  friend bool operator==(const InputSettings&, const InputSettings&) = default;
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
  InputSettings input{};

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

/// Throws SettingError for the first value that is out of range.
void validate(const Settings& settings);

/// Every setting as a "KEY=VALUE" line, exact to the bit, for the wire and for replays.
std::string to_text(const Settings& settings);

/// Reads `to_text`, passing over keys that a later release added. Throws SettingError.
Settings settings_from_text(std::string_view text);

}  // namespace seamless::sim
