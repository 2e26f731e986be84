// The plain data that the simulation, the protocol and a game's own code all speak.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/sim/geometry.hpp>

namespace seamless::sim {

/// A room's step count. The state "at tick N" follows the input for tick N.
using Tick = std::uint64_t;

/// Names a body within a room. Ids below `max_players` belong to players. Some time after a body is
/// removed, its id goes to another: a `ThingId` tells the two apart.
using BodyId = std::uint16_t;
/// A seat in a room, and the id of that player's body whenever it has one.
using PlayerId = BodyId;

constexpr std::size_t max_players = 64;
/// The ids of players, and of the crates of a level or of `Room::spawn_crate`, are below this.
constexpr std::size_t max_bodies = 1024;
/// The ids of all things are below this.
constexpr std::size_t max_things = 8192;
/// What is drawn in a level has ids too: `Level::devices[N]` is `first_device + N`, and so on.
constexpr BodyId first_device = 8192;
constexpr BodyId first_platform = 16384;
constexpr BodyId first_moving_hazard = 17408;
constexpr BodyId no_body = 0xFFFF;

/// Names one body for good.
struct ThingId {
  BodyId body = no_body;
  /// How many bodies have had that id before.
  std::uint16_t generation = 0;

  friend constexpr auto operator<=>(ThingId, ThingId) = default;
};

/// The numbers are on the wire and in compiled levels: only ever append.
enum class ShapeKind : std::uint8_t {
  box,
  /// Its diameter is the body's `size.x`.
  circle,
  /// Its corners are the body's `outline`.
  polygon,
};

/// What moves a body. The numbers are on the wire: only ever append.
enum class Motion : std::uint8_t {
  /// Box2D, as for a crate.
  free,
  /// Buttons, through the character controller.
  controlled,
  /// Nothing. It blocks as terrain does.
  fixed,
  /// Its own velocity and spin, whatever is in the way. It carries and pushes as a platform does.
  timed,
};

/// Names a `ThingClass` within a room.
using ClassId = std::uint16_t;
constexpr ClassId crate_class = 0;
constexpr ClassId player_class = 1;

/// The buttons held during one tick. The two high bits are free for a game's own use.
using Buttons = std::uint8_t;
namespace button {
constexpr Buttons left = 1U << 0U;
constexpr Buttons right = 1U << 1U;
constexpr Buttons up = 1U << 2U;
constexpr Buttons down = 1U << 3U;
constexpr Buttons jump = 1U << 4U;
constexpr Buttons dash = 1U << 5U;
}  // namespace button

/// All that a player holds during one tick. The settings `input.*` say which parts a game uses, and
/// the others count as zero.
struct PlayerInput {
  /// `Buttons`, and then eight more for a game's own use.
  std::uint16_t buttons = 0;
  /// From -127 to 127, with y up. Sideways, it steers in place of left and right.
  std::int8_t stick_x = 0;
  std::int8_t stick_y = 0;
  /// In 65,536ths of a turn, counter-clockwise from the right.
  std::uint16_t aim = 0;
  /// How many ticks before this input's own the client draws other things. The library fills it in.
  std::uint8_t view_lag = 0;

  /// `aim`, as a unit vector.
  Vec2 aim_direction() const;

  friend constexpr bool operator==(const PlayerInput&, const PlayerInput&) = default;
};

/// What a body is doing, for drawing it.
using BodyFlags = std::uint8_t;
namespace body_flag {
/// For a crate: at rest.
constexpr BodyFlags grounded = 1U << 0U;
constexpr BodyFlags facing_left = 1U << 1U;
constexpr BodyFlags dashing = 1U << 2U;
constexpr BodyFlags wall_sliding = 1U << 3U;
constexpr BodyFlags climbing = 1U << 4U;
constexpr BodyFlags frozen = 1U << 5U;
constexpr BodyFlags passing_through = 1U << 6U;
/// A player that holds left or right.
constexpr BodyFlags steering = 1U << 7U;
}  // namespace body_flag

/// How many of each move a character has made. Each count wraps round at four.
struct MoveCounts {
  std::uint8_t jumps : 2 = 0;
  std::uint8_t dashes : 2 = 0;
  std::uint8_t bounces : 2 = 0;

  friend constexpr bool operator==(MoveCounts, MoveCounts) = default;
};

/// Where a thing is and what it is like: a player, a crate, or any other.
struct Body {
  BodyId id = no_body;
  /// The centre.
  Vec2 position;
  /// In the world's frame, in metres a second.
  Vec2 velocity;
  /// In radians, counter-clockwise. Players stay upright.
  float angle = 0;
  Vec2 size;
  BodyFlags flags = 0;
  /// Changes at each teleport or respawn, and when the id goes to another body, so that nobody
  /// draws the way between.
  std::uint8_t warps = 0;
  /// The game's own label for a body that its rules spawned.
  std::uint8_t tag = 0;
  ShapeKind shape = ShapeKind::box;
  Motion motion = Motion::free;
  MoveCounts moves{};
  std::uint16_t generation = 0;
  /// In radians a second, counter-clockwise.
  float spin = 0;
  ClassId class_id = crate_class;
  /// The player whom the rules gave it to. It sees the owner's fields.
  PlayerId owner = no_body;
  /// For a polygon: its corners round `position`, before it is turned. They belong to its class.
  const Polygon* outline = nullptr;

  constexpr ThingId thing_id() const { return {id, generation}; }
  constexpr bool is_player() const { return id < max_players; }
  constexpr bool has(BodyFlags flag) const { return (flags & flag) != 0; }
  friend constexpr bool operator==(const Body&, const Body&) = default;
};

/// The numbers are on the wire and in replays: only ever append.
enum class EventType : std::uint8_t {
  jump,
  dash,
  bounce,
  /// Moved out of terrain to the nearest free place.
  ejected,
  crushed,
  died,
  respawn,
  /// Entered the checkpoint `Level::zones[subject]`.
  checkpoint,
  /// Entered the goal `Level::zones[subject]`.
  finish,
  /// Went through the teleport `Level::zones[subject]`.
  teleported,
  /// Began to touch the player `subject`. Raised once for the pair, even if they do not collide.
  touched,
  /// Took the pickup `Level::devices[subject]`.
  pickup,
  /// Turned on the switch `Level::devices[subject]`.
  switched,
  /// The floor `Level::devices[subject]`, which this player set crumbling, has gone.
  crumbled,
  /// Broke `Level::devices[subject]`. There is no body if the rules did.
  broken,
  /// From `Room::emit` or from abilities, with the game's own `label` and `subject`.
  emitted,
  /// This player's abilities launched the thing whose id is `subject`. Only the rules hear of it.
  launched,
};

std::string_view name(EventType type);

/// A short name, which fits in an event with no allocation.
class EventLabel {
 public:
  static constexpr std::size_t max_bytes = 23;

  constexpr EventLabel() = default;
  /// Keeps the first `max_bytes`.
  explicit constexpr EventLabel(std::string_view text) {
    for (std::size_t index = 0; index < text.size() && index < max_bytes; ++index) {
      text_[index] = text[index];
    }
  }

  constexpr const char* c_str() const { return text_.data(); }
  constexpr std::string_view text() const { return text_.data(); }

  friend constexpr bool operator==(const EventLabel&, const EventLabel&) = default;

 private:
  std::array<char, max_bytes + 1> text_{};
};

struct Event {
  Tick tick = 0;
  EventType type = EventType::jump;
  BodyId body = no_body;
  std::uint32_t subject = 0;
  /// Where the body was when it happened.
  Vec2 position;
  EventLabel label{};

  friend constexpr bool operator==(const Event&, const Event&) = default;
};

/// What a game's backend says of a player, such as a team, a skin or a rating.
using PlayerData = std::map<std::string, std::string>;

struct Player {
  PlayerId id = no_body;
  /// For display: valid UTF-8, chosen by the player or by its ticket.
  std::string name;
  /// The backend's id for the player, from its ticket. Empty on an open server and in clients.
  std::string account;
  /// The rules added it, and hold its buttons.
  bool is_bot = false;
  /// From its ticket or its token. Other clients never see it.
  PlayerData data{};

  friend bool operator==(const Player&, const Player&) = default;
};

struct Standing {
  Player player;
  /// From 1. Players may share a place.
  std::uint32_t place = 0;
  /// The mode's own measure: seconds in a race, or points.
  double score = 0;
  /// The mode's own remark, such as "did not finish".
  std::string note;

  friend bool operator==(const Standing&, const Standing&) = default;
};

/// How a match ended.
struct Result {
  std::string summary;
  std::vector<Standing> standings;

  friend bool operator==(const Result&, const Result&) = default;
};

}  // namespace seamless::sim
