// A level as the simulation and a renderer see it, whichever editor it came from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/sim/geometry.hpp>
#include <seamless/sim/level_objects.hpp>
#include <seamless/sim/settings.hpp>
#include <seamless/sim/things.hpp>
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
  pickup,
  /// Its name is "switch".
  switch_zone,
  gate,
  crumble,
  breakable,
  wind,
  ball,
  free_body,
  hinge,
  tether,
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
  /// Here and below: what it was drawn as, as an index into `Level::objects`.
  std::uint32_t object = no_object;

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
  /// In radians a second, counter-clockwise, about `pivot`, which goes along the path with it.
  float spin = 0;
  Vec2 pivot{};
  std::uint32_t object = no_object;

  /// How far from `shapes` it is at a tick, which may be fractional for drawing.
  Vec2 offset_at(double tick, int tick_rate) const;
  /// How far it has turned by then, from 0 up to a whole turn.
  float angle_at(double tick, int tick_rate) const;
  /// Where one of its shapes is by then.
  Polygon shape_at(const Polygon& shape, double tick, int tick_rate) const;
  friend bool operator==(const Platform&, const Platform&) = default;
};

/// A body that Box2D moves: a crate, a ball or a free polygon.
struct Crate {
  Vec2 position;
  Vec2 size{1, 1};
  float angle = 0;
  /// Reaches clients as `Body::tag`.
  std::uint8_t tag = 0;

  // These are for a level's own. `Room::spawn_crate` makes a plain box.
  ShapeKind shape = ShapeKind::box;
  /// Of a polygon: its corners round `position`, which is its centre of mass. `size` is then that
  /// of the smallest box round `position` that holds them.
  Polygon outline{};
  BodyMaterial material{};
  std::uint32_t object = no_object;

  friend bool operator==(const Crate&, const Crate&) = default;
};

/// A part of the level that is active or not as play goes on. Times are in seconds.
struct LevelDevice {
  /// pickup, switch_zone, gate, crumble, breakable, wind, or a hazard that can be switched.
  Role role = Role::pickup;
  std::vector<Polygon> shapes;
  std::uint32_t object = no_object;
  /// It is not active until a switch or the rules turn it over, as an open gate is. A switch always
  /// starts off, whatever this says.
  bool starts_off = false;

  /// For a gate, crumble or breakable: the role and speed that it has as terrain.
  Role surface = Role::solid;
  float speed = 0;

  /// What a pickup counts as, such as "coin". For a switch, the kind that a player must have taken.
  std::string kind;
  /// Every player has its own of this pickup.
  bool each = false;

  /// The gates, winds and hazards that a switch turns over, as indices into `Level::devices`.
  std::vector<std::uint32_t> targets;
  /// A switch is on while something is in it, or else for `time`. With neither, it stays on.
  bool hold = false;
  float time = 0;

  /// From being stood on until a crumble goes.
  float delay = 0;
  /// Until a pickup, crumble or breakable is back. With 0, it never is.
  float respawn = 0;

  /// Of wind, in m/s².
  Vec2 acceleration;

  friend bool operator==(const LevelDevice&, const LevelDevice&) = default;
};

/// Ties one of `Level::crates` to another, or to the level.
struct LevelJoint {
  /// hinge or tether.
  Role role = Role::hinge;
  BodyId first = no_body;
  /// `no_body` for the level.
  BodyId second = no_body;
  /// Where it holds each as the level starts. A hinge's two are equal, and a tether never gets
  /// longer than the way between them.
  Vec2 first_anchor;
  Vec2 second_anchor;

  /// How far a hinge lets the first turn against the second, counter-clockwise, in radians from how
  /// they are drawn. Each is within half a turn.
  bool limited = false;
  float min_angle = 0;
  float max_angle = 0;
  /// A motor turns it so, in radians a second. With 0, it swings freely.
  float spin = 0;
  std::uint32_t object = no_object;

  friend bool operator==(const LevelJoint&, const LevelJoint&) = default;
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

  std::vector<LevelDevice> devices{};
  /// They move as platforms do, and kill as hazards do.
  std::vector<Platform> moving_hazards{};
  std::vector<LevelJoint> joints{};

  /// Every object of the map, whether or not it has a role.
  std::vector<LevelObject> objects{};
  std::vector<LevelTileset> tilesets{};
  /// From the back to the front.
  std::vector<LevelTileLayer> tile_layers{};
  /// The scale of the map's art.
  float pixels_per_metre = 16;

  friend bool operator==(const Level&, const Level&) = default;
};

}  // namespace seamless::sim
