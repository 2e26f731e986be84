#include "admin/api.hpp"

#include <algorithm>

#include "admin/routes.hpp"
#include "embedded.hpp"
#include "service/json.hpp"

namespace seamless::server::admin {
namespace {

http::Response failure(int status, std::string_view why) {
  http::Response response{status, to_text({{"error", why}}) + '\n'};
  if (status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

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
  if (other_methods.empty()) return failure(404, "no such route; /openapi.yaml lists them");
  http::Response response = failure(405, "this route takes " + other_methods);
  response.headers["Allow"] = other_methods;
  return response;
}

}  // namespace

http::Response respond(Service& service, const Access& access, const http::Request& request) {
  http::Response response;
  try {
    response = dispatch(service, access, request);
  } catch (const ApiError& error) {
    response = failure(error.status, error.what());
  } catch (const std::exception& error) {  // A shard did not answer.
    response = failure(503, error.what());
  }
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
