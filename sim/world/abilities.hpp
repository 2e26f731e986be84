// A game's own moves, which both the server and the player's client run.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "sim/world/world.hpp"

namespace seamless::sim {

/// All that abilities may see and do for one player, just before one step. Whatever they change is
/// in the player's own body and fields, or in a thing that it launched, and so is rolled back with
/// it. A wrong argument or a limit passed throws.
class AbilityTurn {
 public:
  /// Of launches, and of events.
  static constexpr int most_of_each = 8;

  /// For a player with a body.
  AbilityTurn(World& world, PlayerId player, const PlayerInput& input);

  const World& world() const { return world_; }
  const Thing& player() const { return *world_.find(player_); }
  const PlayerInput& input() const { return input_; }
  /// Those that were held in the tick before.
  std::uint16_t last_buttons() const { return last_buttons_; }
  /// Those that the coming step will use.
  const PlayerSettings& settings() const;
  /// The terrain, platform or thing that the player touches on the side that `way` points to.
  std::optional<CastHit> contact(Vec2 way) const;
  /// Of any thing, if the player's client is sent it.
  FieldValue field(const Body& holder, std::string_view name) const;

  void set_field(std::string_view name, const FieldValue& value);
  /// In the air, the player also loses the drift that it had from the ground or the wind.
  void set_velocity(Vec2 velocity);
  void teleport(Vec2 position) { world_.teleport(player_, position); }
  /// For the coming step alone. The player's size and its kind of body stay as they are.
  void tune(const PlayerSettings& settings);
  void emit(std::string_view label, Vec2 position, std::uint32_t value);
  /// The player owns it. It replaces the thing that the player launched 32 before it.
  BodyId launch(ThingSpawn spawn);

 private:
  World& world_;
  PlayerId player_;
  PlayerInput input_;
  std::uint16_t last_buttons_;
  int events_ = 0;
  int launches_ = 0;
};

/// They must keep nothing from one call to the next.
class Abilities {
 public:
  virtual ~Abilities() = default;

  /// Before each of a server's ticks, and each of a client's frames. A limit on time spans one.
  virtual void begin_frame() = 0;
  /// Gives a player its turn, unless it has no body or is frozen.
  void run(World& world, PlayerId player, const PlayerInput& input);

  /// Takes what they print. May be empty.
  std::function<void(std::string_view line)> log;

 private:
  virtual void on_turn(AbilityTurn& turn) = 0;
};

}  // namespace seamless::sim
