#pragma once

#include <optional>
#include <span>
#include <string>

#include <seamless/protocol/replay/reader.hpp>
#include <seamless/sim/rules.hpp>

namespace seamless::server {

struct Difference {
  sim::Tick tick = 0;
  std::string what;
};

/// Plays the replay's inputs again, and returns the first tick that comes out otherwise. Throws
/// protocol::ReplayError if its mode is neither in the replay nor in `modes`, or it was made by
/// another version of that mode or of the simulation.
std::optional<Difference> verify(const protocol::Replay& replay, std::span<const sim::Mode> modes);

}  // namespace seamless::server
