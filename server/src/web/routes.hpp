#pragma once

#include <seamless/http/message.hpp>

#include "service/service.hpp"

namespace seamless::server::web {

/// Answers any request to the web port but those for a WebSocket. docs/web.md lists the routes.
http::Response respond(Service& service, const http::Request& request);

}  // namespace seamless::server::web
