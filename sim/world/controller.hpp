#pragma once

#include "sim/world/scene.hpp"

namespace seamless::sim {

/// Turns a player's buttons into its Plan for this tick, and updates all of its state but the
/// position.
void plan_move(Scene& scene, BodyState& player);

}  // namespace seamless::sim
