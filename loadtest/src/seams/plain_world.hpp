// Box2D used the usual way, with the usual cures for seams. It exists only to be measured.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <seamless/sim/level.hpp>

namespace seamless::loadtest {

enum class Method : std::uint8_t {
  no_filter,
  clipped_corners,
  chain_shapes,
  plain_filter,
  penetration_filter,
  /// Not for a PlainWorld: this is sim::World.
  seamless,
};

/// A fixture for each piece, a kinematic body for each platform, continuous collision throughout,
/// and players that run and jump by setting their velocity. The calls are those of sim::World.
class PlainWorld {
 public:
  /// With chain shapes, the counter-clockwise `outline` stands in for the terrain.
  /// `level` must outlive the world.
  PlainWorld(const sim::Level& level, const sim::Settings& settings, Method method,
             std::span<const sim::Vec2> outline = {});
  PlainWorld(PlainWorld&& other) noexcept;
  ~PlainWorld();

  void add_player(sim::PlayerId id, std::optional<sim::Vec2> position = std::nullopt);
  void set_buttons(sim::PlayerId id, sim::Buttons buttons);
  void push(sim::BodyId id, sim::Vec2 velocity_change);
  void step();
  /// Valid until the next call.
  const sim::Body* find(sim::BodyId id);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace seamless::loadtest
