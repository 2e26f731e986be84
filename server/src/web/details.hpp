// How a client connects to this server: the body of `GET /v1/connect`, and part of the lobby's.
#pragma once

#include <seamless/http/message.hpp>

#include "service/json.hpp"
#include "service/service.hpp"

namespace seamless::server::web {

/// For a client that has reached the web port itself. URLs may be relative to its request's.
Json details_for(Service& service, const http::Request& request);
/// For one that will be sent here. Throws ApiError if the server cannot know its own address.
Json public_details(Service& service);

}  // namespace seamless::server::web
