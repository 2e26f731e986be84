#include "web/routes.hpp"

#include <fmt/format.h>

#include "service/json.hpp"

namespace seamless::server::web {
namespace {

constexpr int details_version = 1;
constexpr const char* play_page_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src *; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'";

/// Where the browser that sent this finds the port's UDP side.
std::string webtransport_authority(const WebPort& port, const http::Request& request) {
  const Options& options = port.options();
  if (!options.advertise.empty()) return options.advertise;
  auto url = http::parse_url((port.is_secure() ? "https://" : "http://") + request.header("host"));
  if (!url) return to_string(request.local);
  // A proxy's port passes only TCP on. Any other port that differs from ours is mapped to it.
  if (options.proxies.contains(request.remote)) url->port = request.local.port;
  // Browsers try only a name's first address for WebTransport.
  if (url->host == "localhost") url->host = request.local.is_v4() ? "127.0.0.1" : "[::1]";
  return fmt::format("{}:{}", url->host, url->port);
}

Json webtransport_details(WebPort& port, const http::Request& request) {
  if (port.options().no_webtransport) return nullptr;
  Json hashes = Json::array();
  for (const http::CertificateHash& hash : port.certificate_hashes()) {
    hashes.push_back(fmt::format("{:02x}", fmt::join(hash, "")));
  }
  return {{"url", "https://" + webtransport_authority(port, request) + "/v1/socket"},
          {"certificate_hashes", hashes}};
}

http::Response details(Service& service, WebPort& port, const http::Request& request) {
  if (const auto refusal = port.objection(request)) return response_to(*refusal);
  const auto content = port.content();
  Json games = Json::array();
  for (const SharedGame& game : service.games()) {
    const std::string& name = game->mode.name;
    Json levels = Json::array();
    for (const sim::SharedLevel& level : game->levels) levels.push_back(level->level.name);
    const auto art = content->art.find(name);
    const bool has_art = art != content->art.end() && !art->second.empty();
    games.push_back({{"name", name},
                     {"levels", levels},
                     {"room_size", room_size_of(*game, service.options().limits)},
                     {"art", has_art ? Json("art/" + name + '/') : Json()}});
  }
  std::string to_name = service.public_address();
  if (to_name.empty())
    to_name = protocol::to_string({request.local.ip, service.runtime().address().port});
  return {200, to_text({{"version", details_version},
                        {"websocket", "socket"},
                        {"webtransport", webtransport_details(port, request)},
                        {"server", to_name},
                        {"needs_ticket", service.minting_key().has_value()},
                        {"games", games}}) +
                   '\n'};
}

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

http::Response page(const WebPort& port, const http::Request& request) {
  const auto content = port.content();
  const Files& files = content->page.empty() ? play_page() : content->page;
  if (files.empty()) {
    return {404, "This server was built without its play page. scripts/demo --web builds it.\n",
            http::media_type(".txt")};
  }
  std::string path = fmt::format("{}", fmt::join(request.path, "/"));
  if (path.empty() || path.ends_with('/')) path += "index.html";
  const auto file = files.find(path);
  if (file == files.end()) return failure(404, "There is no such page.");
  http::Response response = file->second.respond_to(request);
  if (content->page.empty()) response.headers["Content-Security-Policy"] = play_page_policy;
  return response;
}

http::Response route(Service& service, WebPort& port, const http::Request& request) {
  const std::vector<std::string>& path = request.path;
  if (request.method != "GET") {
    http::Response response = failure(405, "This route takes GET.");
    response.headers["Allow"] = "GET";
    return response;
  }
  if (path.empty() || path[0] != "v1") return page(port, request);
  if (!port.options().origins.allow(request)) return response_to(Refusal::origin);
  if (path.size() == 2 && path[1] == "connect") return details(service, port, request);
  if (path.size() == 2 && path[1] == "socket") {
    return failure(426, "This is a WebSocket. A proxy has to pass on Upgrade and Connection.");
  }
  if (path.size() == 4 && path[1] == "art") return art(port, request);
  return failure(404, "There is no such route.");
}

}  // namespace

http::Response respond(Service& service, const http::Request& request) {
  http::Response response;
  try {
    response = route(service, *service.web(), request);
  } catch (const std::exception&) {
    response = failure(503, "The server could not answer. Try again in a little while.");
  }
  // No answer depends on a cookie, and a page that is refused should be able to read why.
  response.headers.insert({{"Access-Control-Allow-Origin", "*"},
                           {"Cross-Origin-Resource-Policy", "cross-origin"},
                           {"Cache-Control", "no-store"},
                           {"X-Content-Type-Options", "nosniff"}});
  return response;
}

}  // namespace seamless::server::web
