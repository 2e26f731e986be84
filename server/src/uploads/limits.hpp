// What a player's level may ask of the server that runs it, and of the clients that download it.
#pragma once

#include "sim/level/compiled_level.hpp"

namespace seamless::server::uploads {

// Each throws sim::LevelError.

/// Its size, how many it has of each thing, and which settings it changes.
void check_contents(const sim::Level& level);
void check_bytes(const sim::CompiledLevel& level);

/// Plays the level for a few seconds, since counts do not show a heap of crates that never settles
/// or a thousand shapes on one spot. It goes by the whole process's processor time.
void check_cost_to_run(const sim::SharedLevel& level, const sim::Settings& settings);

}  // namespace seamless::server::uploads
