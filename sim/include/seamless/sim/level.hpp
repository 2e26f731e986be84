// A level as the simulation and a renderer see it, whichever editor it came from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/sim/geometry.hpp>
#include <seamless/sim/settings.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::sim {

/// The numbers are in compiled levels: only ever append.
enum class Role : std::uint8_t {
  solid,
  one_way,
  ice,
  bounce,
  conveyor,
  ladder,
  hazard,
  checkpoint,
  goal,
  teleport,
  moving_platform,
  crate,
  spawn,
  decoration,
};

std::string_view name(Role role);
std::optional<Role> role_named(std::string_view name);

/// Terrain: solid, one_way, ice, bounce or conveyor. Pieces may touch or overlap in any way.
struct Piece {
  Polygon shape;
  Role role = Role::solid;
  /// In m/s: how fast a bounce launches, or a conveyor carries to the right.
  float speed = 0;

  friend bool operator==(const Piece&, const Piece&) = default;
};

/// An area that bodies pass through: ladder, hazard, checkpoint, goal or teleport.
struct Zone {
  Role role = Role::hazard;
  std::vector<Polygon> shapes;
  /// Where the feet go: on leaving a teleport, or on respawning at a checkpoint.
  Vec2 target;
  std::string name;

  friend bool operator==(const Zone&, const Zone&) = default;
};

struct Platform {
  /// Where the platform is at tick 0.
  std::vector<Polygon> shapes;
  /// Offsets from there, starting with {0, 0}. It goes to the end and back, unless it `loops`.
  std::vector<Vec2> path;
  /// In m/s, constant along the path.
  float speed = 0;
  bool loops = false;
  bool one_way = false;

  /// How far from `shapes` it is at a tick, which may be fractional for drawing.
  Vec2 offset_at(double tick, int tick_rate) const;
  friend bool operator==(const Platform&, const Platform&) = default;
};

struct Crate {
  Vec2 position;
  Vec2 size{1, 1};
  float angle = 0;
  /// Reaches clients as `Body::tag`.
  std::uint8_t tag = 0;

  friend bool operator==(const Crate&, const Crate&) = default;
};

struct Level {
  std::string name;
  Vec2 size;
  std::vector<Piece> terrain;
  /// Checkpoints stand in the order in which a race takes them.
  std::vector<Zone> zones;
  std::vector<Platform> platforms;
  /// Crate N is the body `max_players + N`.
  std::vector<Crate> crates;
  /// Where feet go, the designer's own first. Never empty; player N starts at N modulo the count.
  std::vector<Vec2> spawns;
  /// Only for drawing.
  std::vector<Polygon> decorations;
  /// From the level's override file.
  SettingChanges settings;

  friend bool operator==(const Level&, const Level&) = default;
};

}  // namespace seamless::sim
