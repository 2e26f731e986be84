#pragma once

#include "core/options.hpp"

namespace seamless::server {

/// The game as a room with this set-up plays it. A level that the game lacks comes from `known`, or
/// else from the store.
Outcome<SharedGame> game_for(const SharedGame& game, const protocol::RoomSetup& setup,
                             const sim::Playlist& known, const HostOptions& options);

/// With as many of `names` as a refusal has room for.
protocol::Leave refusal_listing(protocol::Reason reason, const std::vector<std::string>& names);
protocol::Leave unknown_level(const Game& game);

}  // namespace seamless::server
