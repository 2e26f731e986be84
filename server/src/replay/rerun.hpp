// Playing a replay's inputs again: to verify it, or to bring its room back.
#pragma once

#include <memory>
#include <span>

#include <seamless/lua/limits.hpp>
#include <seamless/protocol/replay/reader.hpp>

#include "sim/rules/match.hpp"

namespace seamless::server {

/// Throws protocol::ReplayError if its mode is neither in the replay nor in `modes`, or it was made
/// by another version of that mode or of the simulation.
sim::Mode mode_of(const protocol::ReplayHeader& header, std::span<const sim::Mode> modes,
                  lua::TimeLimit time);
/// `levels` must have the one that it began on, and each later one by the tick that starts it.
sim::MatchDefinition definition_of(const protocol::ReplayHeader& header, sim::Mode mode,
                                   std::shared_ptr<const sim::Playlist> levels);
void step_as_recorded(sim::Match& match, const protocol::ReplayTick& recorded);
/// True too for a tick of a journal that has no hash.
bool has_recorded_hash(const sim::Match& match, const protocol::ReplayTick& recorded,
                       const protocol::ReplayHeader& header);

}  // namespace seamless::server
