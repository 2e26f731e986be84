#include "fleet/gateway.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/gate/codes.hpp"
#include "service/json_body.hpp"
#include "web/routes.hpp"

namespace seamless::server::fleet {
namespace {

std::vector<std::string> read_codes(const std::string& body) {
  const Json codes = read_body(body, {{"codes", Json::array()}})["codes"];
  const auto is_valid = [](const Json& code) {
    return code.is_string() && is_code(code.get<std::string>());
  };
  if (codes.empty() || !std::all_of(codes.begin(), codes.end(), is_valid)) {
    throw ApiError(400, "codes must list the codes of the rooms that are to move");
  }
  return codes;
}

}  // namespace

Gateway::Gateway(const Options& options)
    : origins_(options.origins),
      access_{options.admin.is_loopback(), options.admin_token},
      front_(options.lobby, options.proxies, options.admits_guests),
      api_(options.admin_token),
      cluster_(options.kubernetes, options.service_account, options.fleet) {}

http::Response Gateway::respond_to_player(const http::Request& request) {
  return web::respond_in_public(origins_, request,
                                [&](const http::Request&) { return route_for_player(request); });
}

http::Response Gateway::respond_in_cluster(const http::Request& request) {
  return respond_or_explain([&] { return route_in_cluster(request); });
}

http::Response Gateway::route_for_player(const http::Request& request) {
  if (request.path.empty() || request.path[0] != "v1") return web::page({}, request);
  const std::string name = request.path.size() == 2 ? request.path[1] : "";
  if (name == "play") {
    Json answer = front_.play(request, [&](const PlayRequest& play) { return usher_.seat(play); });
    answer["guests"] = front_.admits_guests();
    return reply(answer);
  }
  if (name == "connect") {
    return reply({{"version", 1},
                  {"connect", "connect"},
                  {"websocket", nullptr},
                  {"webtransport", nullptr},
                  {"server", nullptr},
                  {"needs_ticket", true},
                  {"guests", front_.admits_guests()},
                  {"games", overview_.games()}});
  }
  if (name == "rooms") {
    front_.count_request(request);
    const auto game = request.query.find("game");
    return reply(overview_.rooms(game != request.query.end() ? game->second : ""));
  }
  throw ApiError(404, "There is no such route.");
}

http::Response Gateway::route_in_cluster(const http::Request& request) {
  const std::string route = fmt::format("{} /{}", request.method, fmt::join(request.path, "/"));
  if (route == "GET /healthz" || route == "GET /readyz") {
    const std::string problem = route == "GET /readyz" ? census_.unready() : "";
    return {problem.empty() ? 200 : 503, (problem.empty() ? "ok" : problem) + '\n', "text/plain"};
  }
  if (const auto denial = access_.deny(request, admin::Audience::operators)) {
    throw ApiError(denial->status, denial->why);
  }
  if (route != "POST /v1/allocations") throw ApiError(404, "no such route");
  const Allocation allocation = allocator_.allocate(read_codes(request.body));
  return reply({{"server", allocation.pod.name},
                {"admin", allocation.pod.admin.origin()},
                {"codes", allocation.codes}});
}

}  // namespace seamless::server::fleet
