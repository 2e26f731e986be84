// What a player sets off by moving. Whole moves are swept, so nothing is too thin to notice, and
// "entering" is read from where the move began, so nothing has to be remembered.
#pragma once

#include "sim/world/scene.hpp"

namespace seamless::sim {

/// Raises `touched` for the pairs of players that met during this tick.
void notice_touches(Scene& scene);

/// Acts on the zones that the player entered during this tick, in the order that it met them.
void notice_zones(Scene& scene, BodyState& player);

}  // namespace seamless::sim
