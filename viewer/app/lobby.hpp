// The lobby, from the command line.
#pragma once

#include <vector>

#include <seamless/cli/internal/option.hpp>
#include <seamless/client/types.hpp>

namespace seamless::play {

/// They write to `lobby`, which must outlive them.
std::vector<cli::Option> lobby_flags(client::LobbyOptions& lobby);

/// Waits for the lobby, and throws if it refuses.
void print_public_rooms(const client::Options& options);

}  // namespace seamless::play
