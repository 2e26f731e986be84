// The bodies of `POST /v1/play`. All throw ApiError.
#pragma once

#include <string>

#include "core/gate/lobby.hpp"
#include "service/api_error.hpp"

namespace seamless::server::lobby {

/// A player's, on the web port.
PlayRequest read_request(const std::string& body);
/// A backend's or a fleet's lobby's, on the admin port. It may also vouch for the player.
PlayRequest read_trusted_request(const std::string& body);
Json trusted_request(const PlayRequest& request);

ApiError error_for(const protocol::Leave& refusal);

}  // namespace seamless::server::lobby
