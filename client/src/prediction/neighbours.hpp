#pragma once

#include <vector>

#include <seamless/protocol/frame.hpp>

#include "sim/world/world.hpp"

namespace seamless::client {

/// Replaces `chosen` with the entities of `frame` that are worth simulating for `lead` ticks:
/// `own`, the nearest that could come to touch it, whatever is jointed to those, and all that it
/// has launched. They ascend by id.
void choose_neighbours(const protocol::Frame& frame, const protocol::Entity& own,
                       const sim::PlayerSettings& settings, const sim::World& world, sim::Tick lead,
                       bool has_abilities, std::vector<const protocol::Entity*>& chosen);

}  // namespace seamless::client
