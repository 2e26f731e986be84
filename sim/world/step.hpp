#pragma once

#include "sim/world/scene.hpp"

namespace seamless::sim {

/// Simulates the next tick: the controller plans each player's move, Box2D carries the moves out
/// along with the crates', and then zones and the like have their effect.
void step(Scene& scene);

}  // namespace seamless::sim
