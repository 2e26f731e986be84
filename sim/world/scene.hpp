// A world's data. The functions that work on it are in the files beside this one and in player/.
#pragma once

#include <algorithm>
#include <vector>

#include "sim/collision/surroundings.hpp"
#include "sim/world/platforms.hpp"
#include "sim/world/stage.hpp"

namespace seamless::sim {

constexpr float max_speed_m_s = 120;

/// What lies around a player, kept so that the level is searched only every few metres.
struct Vicinity {
  enum class Kind : std::uint8_t { piece, platform, crate, ladder_top, zone };
  struct Entry {
    Box bounds;
    /// Into the list of its kind.
    std::uint32_t index;
    Kind kind;
    /// Of a piece or a zone.
    Role role;
    /// The shape, unless it is just `bounds`.
    const Polygon* shape;
  };

  /// Everything that overlaps this is listed, except crates that were live.
  Box area = nowhere;
  bool has_zones = false;
  std::vector<Entry> entries;

  static constexpr Box nowhere{{infinity, infinity}, {-infinity, -infinity}};
};

/// What the controller means a player to do in this tick.
struct Plan {
  Vec2 start;
  Vec2 move;
  /// Touches a body that it does not simply stand on, so that Box2D has the last word.
  bool pressed = false;
  /// Drops or climbs through them.
  bool ignores_one_ways = false;
  bool crushed = false;
  /// The body that it stands on, and where that was expected to end the tick.
  BodyId carrier = no_body;
  Vec2 carrier_end;
  /// The player that its dash hit.
  BodyId struck = no_body;
};

struct PlayerActor {
  b2Body* body = nullptr;
  /// Otherwise its Box2D body sleeps wherever it last was, with no fixture.
  bool has_contacts = false;
  Buttons buttons = 0;
  float least_ground_normal_y = 0;
  Plan plan;
  Vicinity vicinity;
  PlayerSettings settings;
};

struct CrateActor {
  /// Null while the crate is dormant: at rest, with nothing near that moves.
  b2Body* body = nullptr;
  /// Something near it may move in this tick.
  bool needed = false;
  /// Where it goes back to when it is lost.
  Vec2 home;
  float home_angle = 0;
};

/// A crate at rest that a platform's path comes near.
struct Watch {
  std::uint32_t crate;
  std::uint32_t platform;
};

struct Scene {
  Scene(SharedLevel shared_level, const Settings& room_settings, Tick first_tick);

  const Level& level() const { return compiled->level; }
  /// Where a body with this id is in `states`, or would go.
  std::size_t slot_for(BodyId id) const;
  BodyState* find(BodyId id);
  BodyState& crate_state(std::size_t index) { return states[players.size() + index]; }
  std::uint32_t crate_index(const BodyState& state) const {
    return static_cast<std::uint32_t>(&state - states.data() - players.size());
  }
  PlayerActor& actor_of(const BodyState& player) { return players[&player - states.data()]; }

  void raise(EventType type, const Body& body, std::uint32_t subject = 0);
  /// To be called when a crate turns dormant, or when crates are renumbered.
  void forget_vicinities();
  /// Whether a body has gone so far outside the level that it will not come back.
  bool is_lost(const Body& body) const;
  void add_to(Footprint& footprint) const;

  /// While a step runs, the tick that it simulates.
  Tick tick;
  float dt;
  bool stepping = false;
  SharedLevel compiled;

  /// Players and then crates, in step with `players` and then `crates` and `crate_bounds`.
  std::vector<BodyState> states;
  std::vector<PlayerActor> players;
  std::vector<CrateActor> crates;
  std::vector<Box> crate_bounds;
  /// The crates that have a Box2D body.
  std::vector<std::uint32_t> live_crates;
  std::vector<Watch> watches;

  std::vector<Event> events;
  std::vector<Event> pending_events;

  /// Room to work in, kept so that a tick allocates nothing.
  Surroundings around;
  std::vector<std::uint32_t> found;
  std::vector<std::uint32_t> worklist;

  Settings settings;
  Platforms platforms;
  Stage stage;
};

inline void set_flag(Body& body, BodyFlags flag, bool on) {
  body.flags = on ? body.flags | flag : body.flags & ~flag;
}

inline Vec2 limited(Vec2 velocity) {
  const float squared = dot(velocity, velocity);
  if (squared <= max_speed_m_s * max_speed_m_s) return velocity;
  return velocity * (max_speed_m_s / std::sqrt(squared));
}

/// Box::overlaps with one branch instead of four, for loops where none of them can be foreseen.
inline bool overlap(const Box& a, const Box& b) {
  const int sides = int{a.min.x <= b.max.x} + int{b.min.x <= a.max.x} + int{a.min.y <= b.max.y} +
                    int{b.min.y <= a.max.y};
  return sides == 4;
}

Polygon outline(const Body& body);
inline Box bounds_of(const Body& body) {
  return body.angle == 0 ? Box::around(body.position, body.size) : outline(body).bounds();
}

}  // namespace seamless::sim
