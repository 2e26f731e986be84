// A game's own things, and the questions that rules ask about them. docs/things.md is the guide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <seamless/sim/geometry.hpp>
#include <seamless/sim/settings.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::sim {

namespace thing_limit {
/// That a mode declares.
constexpr std::size_t classes = 256;
constexpr std::size_t fields_of_a_class = 32;
constexpr std::size_t fields_of_a_mode = 1024;
/// For the name of a declared class or of a field, and for a field's text.
constexpr std::size_t text_bytes = 64;
/// In one room, the declared fields that have ever been set.
constexpr std::size_t set_fields = 65'536;
/// Controlled things that are not players.
constexpr std::size_t walkers = 256;
/// That `Rules::on_enter` has told of and that still last. A further one is told of once it fits.
constexpr std::size_t overlaps = 16'384;
constexpr std::size_t timers = 4096;
}  // namespace thing_limit

/// The numbers are on the wire: only ever append.
enum class FieldType : std::uint8_t { flag, integer, number, text, reference };

/// Which clients are sent a field. The numbers are on the wire: only ever append.
enum class SeenBy : std::uint8_t { everyone, owner, nobody };

/// In the order of `FieldType`.
using FieldValue = std::variant<bool, std::int64_t, double, std::string, ThingId>;

struct FieldSpec {
  std::string name;
  FieldType type = FieldType::integer;
  /// For an integer or a number.
  double min = -1e9;
  double max = 1e9;
  /// A number is rounded to a multiple of this.
  double precision = 0.001;
  /// For a flag, an integer or a number. Text starts empty, and a reference names nothing.
  double initial = 0;
  SeenBy seen_by = SeenBy::everyone;

  friend bool operator==(const FieldSpec&, const FieldSpec&) = default;
};

struct BodyMaterial {
  /// These two are `physics.crate_density` and `physics.crate_friction` unless they are given.
  std::optional<float> density;
  std::optional<float> friction;
  /// The share of its speed that it keeps as it bounces, from 0 to 1.
  float bounciness = 0;

  friend bool operator==(const BodyMaterial&, const BodyMaterial&) = default;
};

/// What all things of one kind share. The class "player" gives players fields, and a class that is
/// named as objects of the level are gives those fields. All else about such things stays as it is.
struct ThingClass {
  std::string name;
  std::vector<FieldSpec> fields;

  ShapeKind shape = ShapeKind::box;
  /// Of a box or a circle, unless a spawn gives another.
  Vec2 size{1, 1};
  /// Of a polygon, round its centre of mass.
  Polygon outline;
  Motion motion = Motion::free;
  BodyMaterial material;
  /// For a free thing: the share of gravity and wind that it feels.
  float gravity_scale = 1;

  /// Other things pass through it, and `Rules::on_enter` and `on_exit` hear of them.
  bool sensor = false;
  /// `Rules::on_contact` hears of what it hits.
  bool reports_contacts = false;
  /// How a controlled thing moves. Its `width`, `height` and `collide` are not used.
  PlayerSettings walker;

  friend bool operator==(const ThingClass&, const ThingClass&) = default;
};

/// Stands for no object where an index into `Level::objects` is wanted.
constexpr std::uint32_t no_object = 0xFFFF'FFFF;

struct ThingSpawn {
  std::string class_name;
  /// The centre.
  Vec2 position;
  Vec2 velocity;
  float angle = 0;
  float spin = 0;
  /// The class's, unless it is given. A polygon keeps its own.
  std::optional<Vec2> size;
  /// It never touches this player, who sees its owner's fields.
  PlayerId owner = no_body;
  /// The level's object that it stands for, as an index into `Level::objects`.
  std::uint32_t object = no_object;
};

/// A change that clients hear of ahead of its tick, and so predict.
struct ScheduledChange {
  /// The first tick that is simulated with it.
  Tick tick = 0;
  /// For a thing.
  std::optional<bool> frozen;
  std::optional<Vec2> push;
  /// For a device.
  std::optional<bool> active;
};

/// How one of `Level::devices` stands.
struct DeviceState {
  /// A pickup is there, terrain is solid, a hazard hurts, wind blows or a switch is on.
  bool active = false;
  /// When that will next change, if that is known: a floor is crumbling, or a switch's time runs.
  std::optional<Tick> changes_at;
  /// When it last did, as far as that is remembered.
  std::optional<Tick> changed_at;
  /// Who last took, pressed, crumbled or broke it.
  BodyId by = no_body;

  friend bool operator==(const DeviceState&, const DeviceState&) = default;
};

/// What a cast or a query can find.
struct QueryFilter {
  /// Terrain, active or not as it now is, and platforms. A cast meets a one-way only from above.
  bool scenery = true;
  bool players = true;
  bool things = true;
  /// Things whose class is a sensor.
  bool sensors = false;
  BodyId ignore = no_body;
  /// Puts other players and things where this player saw them, up to `input.rewind` seconds ago.
  PlayerId as_seen_by = no_body;
};

/// A ray, or with a size a box or a circle, that goes from one point to another.
struct ShapeCast {
  Vec2 from;
  Vec2 to;
  Vec2 size;
  ShapeKind shape = ShapeKind::box;
  QueryFilter filter;
};

struct CastHit {
  /// A thing, device or platform. `no_body` for other terrain.
  BodyId body = no_body;
  Vec2 point;
  /// Points out of what was hit.
  Vec2 normal;
  /// How much of the way the cast got, from 0 to 1.
  float fraction = 0;
};

/// A box or a circle.
struct AreaQuery {
  Vec2 centre;
  Vec2 size;
  ShapeKind shape = ShapeKind::box;
  QueryFilter filter;
};

/// A thing whose class reports contacts began to touch something.
struct ThingContact {
  BodyId thing = no_body;
  /// A thing, device or platform. `no_body` for other terrain.
  BodyId other = no_body;
  Vec2 point;
  /// Points from `other` to `thing`.
  Vec2 normal;
  /// Along the normal, in mass times m/s. A body's mass is its area times its density.
  float impulse = 0;
};

}  // namespace seamless::sim
