// The routes under /v1/levels.
#pragma once

#include <cstddef>
#include <optional>

#include "admin/access.hpp"
#include "service/service.hpp"

namespace seamless::server::admin {

http::Response list_levels(Service& service, const http::Request& request);
http::Response show_level(Service& service, const http::Request& request);
http::Response put_level(Service& service, const http::Request& request);
http::Response delete_level(Service& service, const http::Request& request);

/// Empty unless `head` is an upload's. Only those who may upload get the memory for a large one.
std::optional<std::size_t> upload_body_limit(const Access& access, const http::Request& head);

/// How many threads the port needs, so that uploads leave some for health checks.
int handler_threads(const ServeOptions& options);

}  // namespace seamless::server::admin
