#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <seamless/sim/settings.hpp>

#include "sim/collision/convex.hpp"
#include "sim/core/thing.hpp"
#include "sim/level/compiled_level.hpp"
#include "sim/level/state_view.hpp"
#include "sim/world/hot_memory.hpp"

namespace seamless::sim {

/// Raised by any change that makes the same inputs give another state hash.
constexpr std::uint32_t simulation_version = 2;

/// Something began or ceased to overlap a sensor.
struct SensorChange {
  BodyId sensor = no_body;
  BodyId other = no_body;
  bool entered = false;
};

/// One room's physics: the level's scenery and devices, and the players and things in it.
/// The server and a predicting client run this same code.
///
/// An id that names no body is ignored. A number that is not finite, or is out of range, throws
/// std::invalid_argument.
class World {
 public:
  /// With no `classes`, it has the level's own.
  World(SharedLevel level, const Settings& settings, Tick tick = 0, SharedClasses classes = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Puts the player on its spawn, or else with its centre at `position` as a long teleport would.
  void add_player(PlayerId id, std::optional<Vec2> position = std::nullopt);
  /// Empty once the room holds `max_bodies`.
  std::optional<BodyId> add_crate(const Crate& crate);
  /// Empty once the room holds `max_things` or, for a walker, `thing_limit::walkers`.
  std::optional<BodyId> add_thing(ClassId class_id, const ThingSpawn& spawn);
  /// For a room with abilities: `add_thing` leaves them the ids of core/launches.hpp.
  void keep_ids_for_launches();
  /// A player keeps its fields.
  void remove(BodyId id);
  /// Removes a player and all that was its own, so that its seat is as new.
  void vacate(PlayerId id);

  /// Held until set again.
  void set_input(BodyId id, const PlayerInput& input);
  void set_buttons(BodyId id, Buttons buttons) { set_input(id, {buttons}); }
  /// Simulates tick `tick() + 1`.
  void step();

  /// Moves the centre, and keeps the body out of terrain as docs/movement.md describes.
  void teleport(BodyId id, Vec2 position);
  /// For a player with a body: as a long teleport, however short the way.
  void warp(PlayerId id, Vec2 position);
  void push(BodyId id, Vec2 velocity_change);
  void set_velocity(BodyId id, Vec2 velocity, float spin);
  void set_frozen(BodyId id, bool frozen);
  /// While on, and afterwards until it is clear of it, the body ignores terrain.
  void set_pass_through(BodyId id, bool pass_through);
  void set_player_settings(PlayerId id, const PlayerSettings& settings);
  /// Sends the player back to its last checkpoint, or to its spawn.
  void respawn(PlayerId id);

  void set_field(FieldKey key, FieldEntry entry);
  /// For a thing or a device. A change whose tick is the next, or is past, is made at once.
  void schedule(BodyId id, const ScheduledChange& change);

  /// For prediction: no other player sets off a device.
  void predict_for(PlayerId id);
  /// For prediction: makes a body match `state`, creating it if need be. Raises no event.
  void restore(const Thing& state);
  /// For prediction: sets the tick, and with it the platforms and devices.
  void set_tick(Tick tick);
  /// For prediction: takes on the fields of `source`, which must be the same table each time.
  void follow(const FieldTable& source);

  Tick tick() const;
  /// Ascending by id. Valid until the world next changes.
  std::span<const Thing> bodies() const;
  const Thing* find(BodyId id) const;
  const Thing* find(ThingId id) const;
  /// For a player with a body.
  const PlayerSettings& player_settings(PlayerId id) const;
  /// What the last step raised, after what the calls before it did. Valid until the next step.
  std::span<const Event> events() const;
  /// These two are of the last step too.
  std::span<const SensorChange> sensor_changes() const;
  std::span<const ThingContact> contacts() const;
  /// As `cast_on` and `parts_in` in collision/scenery_queries.hpp.
  std::optional<CastHit> cast_on_scenery(const Convex& shape, Vec2 move, BodyId ignore) const;
  std::vector<BodyId> scenery_in(const Convex& area) const;
  /// Equal for equal histories, on any thread and any platform.
  std::uint64_t hash() const;
  /// How many contacts the pre-solve filter has disabled so far.
  std::uint64_t ghost_contacts() const;
  /// How many free bodies had to wait in the last step, which was over its limits.
  std::size_t waiting_bodies() const;

  const CompiledLevel& level() const;
  const Settings& settings() const;
  const SharedClasses& classes() const;
  const FieldTable& fields() const;
  StateView view() const;

  /// Adds what the next step is likely to read.
  void list_hot_memory(MemoryList& list) const;
  /// What is wrong with the world's own bookkeeping, or null. No input can make it anything else.
  const char* broken_invariant() const;
  /// While this is set, as it is in tests and fuzzers, every step ends with that check.
  static inline void (*on_broken_invariant)(const char* what) = nullptr;

 private:
  friend class AbilityTurn;
  struct Systems;

  Thing describe(BodyId id, ClassId class_id, const ThingSpawn& spawn) const;
  void refit(Thing& thing);
  void apply(BodyId id, const ScheduledChange& change);
  std::optional<BodyId> unused_id(std::size_t end) const;
  void add_walker(Thing described, PlayerSettings walker);
  void restore_player(Thing restored);

  std::unique_ptr<Systems> systems_;
};

}  // namespace seamless::sim
