#pragma once

#include <span>
#include <string_view>

#include "admin/access.hpp"
#include "service/api_error.hpp"
#include "service/service.hpp"

namespace seamless::server::admin {

struct Route {
  std::string_view method;
  /// "*" matches any one segment.
  std::string_view pattern;
  Audience audience;
  http::Response (*handle)(Service&, const http::Request&);
};

std::span<const Route> routes();

}  // namespace seamless::server::admin
