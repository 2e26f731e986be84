#include "web/routes.hpp"

#include <fmt/format.h>

#include "lobby/seating.hpp"
#include "web/details.hpp"

namespace seamless::server::web {
namespace {

constexpr const char* play_page_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src *; "
    "img-src * data: blob:; base-uri 'none'; form-action 'none'";

http::Response art(const WebPort& port, const http::Request& request) {
  const auto content = port.content();
  const auto game = content->art.find(request.path[2]);
  const std::string name = http::lower_case(request.path[3]);
  if (game == content->art.end() || !game->second.contains(name)) {
    return failure(404, "The game offers no such image.");
  }
  http::Response response = game->second.at(name).respond_to(request);
  // An SVG could hold a script.
  response.headers["Content-Security-Policy"] = "sandbox";
  return response;
}

http::Response play(Service& service, const http::Request& request) {
  Json answer = service.lobby().play(
      request, [&](const PlayRequest& asked) { return lobby::seat(service, asked); });
  answer.update(details_for(service, request));
  return reply(answer);
}

http::Response route(Service& service, const http::Request& request) {
  const WebPort& port = *service.web();
  const std::vector<std::string>& path = request.path;
  const std::string name = path.size() == 2 ? path[1] : "";
  if (path.empty() || path[0] != "v1") return page(port.content()->page, request);
  if (name == "connect" || name == "play") {
    if (const auto refusal = port.objection(request)) return response_to(*refusal);
    return name == "play" ? play(service, request) : reply(details_for(service, request));
  }
  if (name == "rooms") {
    service.lobby().count_request(request);
    const auto game = request.query.find("game");
    return reply(lobby::list_rooms(service, game != request.query.end() ? game->second : ""));
  }
  if (name == "socket") {
    return failure(426, "This is a WebSocket. A proxy has to pass on Upgrade and Connection.");
  }
  if (path.size() == 4 && path[1] == "art") return art(port, request);
  return failure(404, "There is no such route.");
}

http::Response check_and_route(const AllowedOrigins& origins, const http::Request& request,
                               const http::Handler& handler) {
  const bool is_api = !request.path.empty() && request.path[0] == "v1";
  const std::string method = is_api && request.path.back() == "play" ? "POST" : "GET";
  if (request.method == "OPTIONS") {
    return {.status = 204,
            .headers = {{"Access-Control-Allow-Methods", method},
                        {"Access-Control-Allow-Headers", "authorization, content-type"},
                        {"Access-Control-Max-Age", "86400"}}};
  }
  if (request.method != method) {
    http::Response response = failure(405, "This route takes " + method + '.');
    response.headers["Allow"] = method;
    return response;
  }
  return is_api && !origins.allow(request) ? response_to(Refusal::origin) : handler(request);
}

}  // namespace

http::Response page(const Files& own, const http::Request& request) {
  const Files& files = own.empty() ? play_page() : own;
  if (files.empty()) {
    return {404, "This server was built without its play page. scripts/demo --web builds it.\n",
            http::media_type(".txt")};
  }
  std::string path = fmt::format("{}", fmt::join(request.path, "/"));
  if (path.empty() || path.ends_with('/')) path += "index.html";
  const auto file = files.find(path);
  if (file == files.end()) return failure(404, "There is no such page.");
  http::Response response = file->second.respond_to(request);
  if (own.empty()) response.headers["Content-Security-Policy"] = play_page_policy;
  return response;
}

http::Response respond_in_public(const AllowedOrigins& origins, const http::Request& request,
                                 const http::Handler& handler) {
  http::Response response;
  try {
    response = check_and_route(origins, request, handler);
  } catch (const ApiError& error) {
    response = error.response();
  } catch (const std::exception&) {
    response =
        ApiError(503, "The server could not answer. Try again in a little while.", "overloaded")
            .response();
  }
  // No answer depends on a cookie, and a page that is refused should be able to read why.
  response.headers.insert({{"Access-Control-Allow-Origin", "*"},
                           {"Cross-Origin-Resource-Policy", "cross-origin"},
                           {"Cache-Control", "no-store"},
                           {"X-Content-Type-Options", "nosniff"}});
  return response;
}

http::Response respond(Service& service, const http::Request& request) {
  return respond_in_public(service.options().web.origins, request,
                           [&](const http::Request&) { return route(service, request); });
}

}  // namespace seamless::server::web
