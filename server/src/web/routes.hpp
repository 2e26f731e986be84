#pragma once

#include <seamless/http/message.hpp>

#include "service/service.hpp"

namespace seamless::server::web {

/// Answers any request to the web port but those for a WebSocket. docs/web.md lists the routes.
http::Response respond(Service& service, const http::Request& request);
/// A file of `own`, or of the play page if that is empty.
http::Response page(const Files& own, const http::Request& request);
/// What any public port does round its routes: methods, origins, errors and headers. `handler` may
/// throw.
http::Response respond_in_public(const AllowedOrigins& origins, const http::Request& request,
                                 const http::Handler& handler);

}  // namespace seamless::server::web
