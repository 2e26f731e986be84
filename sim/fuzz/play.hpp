#pragma once

#include <cstdlib>

#include "sim/world/world.hpp"

namespace seamless::sim::fuzz {

/// Hands the level to Box2D, whose assertions abort.
inline void play(const SharedLevel& compiled) {
  if (compiled->bytes.size() > 16'000) return;
  World world(compiled, {});
  world.add_player(0);
  world.set_buttons(0, button::right | button::jump);
  for (int tick = 0; tick < 3; ++tick) world.step();
  for (const Thing& state : world.bodies()) {
    if (!is_finite(state.position) || !is_finite(state.velocity)) std::abort();
  }
}

}  // namespace seamless::sim::fuzz
