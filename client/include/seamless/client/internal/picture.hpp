#pragma once

#include <vector>

#include <seamless/protocol/basics.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::client {

/// What to draw in one frame.
struct Picture {
  /// The moment that it shows, for `Platform::offset_at`.
  double tick = 0;
  /// The moment of the bodies that are not predicted, which is earlier while there is a player.
  double past_tick = 0;
  /// Ascending by id, and described by their classes.
  std::vector<sim::Body> bodies;
  /// How far other bodies are drawn behind the snapshots' arrival.
  protocol::Duration interpolation_delay{};
};

}  // namespace seamless::client
