#pragma once

#include "sim/world/scene.hpp"

namespace seamless::sim {

/// The bodies that a player touches. They are left out of its surroundings.
struct Company {
  /// Some body pushes against it, or it against some body.
  bool pressed = false;
  /// A bit for each player that does.
  std::uint64_t partners = 0;
  /// The nearest of those to its left, and to its right.
  BodyId partner_left = no_body;
  BodyId partner_right = no_body;
  /// It is deep inside other players, and the way out is to the right if `way_apart` is positive.
  bool tangled = false;
  float way_apart = 0;
};

/// Makes the player's vicinity cover `area`.
const Vicinity& look_around(Scene& scene, PlayerActor& actor, const Box& area);

inline Obstacle obstacle_of(const Vicinity::Entry& entry, Vec2 origin, Vec2 half_size) {
  return entry.shape != nullptr ? Obstacle(*entry.shape, origin, half_size)
                                : Obstacle(entry.bounds, origin, half_size);
}

enum class Moment : std::uint8_t { tick_start, tick_end };

/// Fills `scene.around` with all that the player may meet if it moves by up to `reach` itself.
Company survey(Scene& scene, const BodyState& player, float reach, Moment moment);

}  // namespace seamless::sim
