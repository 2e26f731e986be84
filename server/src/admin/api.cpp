#include "admin/api.hpp"

#include <algorithm>

#include "admin/level_routes.hpp"
#include "admin/routes.hpp"
#include "embedded.hpp"
#include "service/json.hpp"

namespace seamless::server::admin {
namespace {

bool matches(const Route& route, const http::Request& request) {
  return std::ranges::equal(http::split_path(route.pattern), request.path,
                            [](const std::string& wanted, const std::string& given) {
                              return wanted == "*" || wanted == given;
                            });
}

http::Response dispatch(Service& service, const Access& access, const http::Request& request) {
  const auto admit = [&](Audience audience) {
    if (const auto denial = access.deny(request, audience)) {
      throw ApiError(denial->status, denial->why);
    }
  };
  std::string other_methods;
  for (const Route& route : routes()) {
    if (!matches(route, request)) continue;
    if (route.method == request.method) {
      admit(route.audience);
      return route.handle(service, request);
    }
    other_methods.append(other_methods.empty() ? "" : ", ").append(route.method);
  }
  if (request.method == "GET" && request.path.size() == 1) {
    const std::string file = request.path[0].empty() ? "index.html" : request.path[0];
    for (const auto& [name, text] : admin_files()) {
      if (name != file) continue;
      admit(Audience::browsers);
      return {200, std::string(text), http::media_type(file)};
    }
  }
  admit(Audience::operators);
  if (other_methods.empty()) throw ApiError(404, "no such route; /openapi.yaml lists them");
  http::Response response = ApiError(405, "this route takes " + other_methods).response();
  response.headers["Allow"] = other_methods;
  return response;
}

}  // namespace

std::size_t body_limit(Service& service, const Access& access, const http::Request& request) {
  if (const auto limit = upload_body_limit(access, request)) return *limit;
  return service.mover().peers().body_limit(request).value_or(http::Limits{}.body_bytes);
}

http::Response respond(Service& service, const Access& access, const http::Request& request) {
  http::Response response = respond_or_explain([&] { return dispatch(service, access, request); });
  response.headers.insert({
      {"Cache-Control", "no-store"},
      {"Content-Security-Policy",
       "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
  });
  return response;
}

}  // namespace seamless::server::admin
