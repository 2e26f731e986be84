#pragma once

#include "admin/access.hpp"
#include "service/service.hpp"

namespace seamless::server::admin {

/// Answers any request to the admin port: the API, health, metrics or the dashboard's files.
http::Response respond(Service& service, const Access& access, const http::Request& request);
/// From a request's head.
std::size_t body_limit(Service& service, const Access& access, const http::Request& request);

}  // namespace seamless::server::admin
