#pragma once

#include <vector>

#include <seamless/protocol/basics.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::client {

/// What to draw in one frame.
struct Picture {
  /// The moment that it shows, for `Platform::offset_at`.
  double tick = 0;
  /// Ascending by id.
  std::vector<sim::Body> bodies;
  /// How far other bodies are drawn behind the snapshots' arrival.
  protocol::Duration interpolation_delay{};
};

}  // namespace seamless::client
