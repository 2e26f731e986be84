#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "admin/access.hpp"
#include "service/service.hpp"

namespace seamless::server::admin {

/// Becomes {"error": what}.
struct ApiError : std::runtime_error {
  ApiError(int http_status, const std::string& why) : runtime_error(why), status(http_status) {}
  int status;
};

struct Route {
  std::string_view method;
  /// "*" matches any one segment.
  std::string_view pattern;
  Audience audience;
  http::Response (*handle)(Service&, const http::Request&);
};

std::span<const Route> routes();

}  // namespace seamless::server::admin
