#include "web/details.hpp"

#include <fmt/format.h>

#include "service/api_error.hpp"

namespace seamless::server::web {
namespace {

constexpr int details_version = 1;
/// A menu has no use for more, and every answer of the lobby would carry them.
constexpr std::size_t most_levels_named = 256;

/// Where the browser that sent this finds the port's UDP side.
std::string webtransport_authority(const WebPort& port, const http::Request& request) {
  const Options& options = port.options();
  auto url = http::parse_url((port.is_secure() ? "https://" : "http://") + request.header("host"));
  if (!url) return to_string(request.local);
  // A proxy's port passes only TCP on. Any other port that differs from ours is mapped to it.
  if (options.proxies.contains(request.remote)) url->port = request.local.port;
  // Browsers try only a name's first address for WebTransport.
  if (url->host == "localhost") url->host = request.local.is_v4() ? "127.0.0.1" : "[::1]";
  return fmt::format("{}:{}", url->host, url->port);
}

Json webtransport_details(WebPort& port, const std::string& authority) {
  if (port.options().no_webtransport || authority.empty()) return nullptr;
  Json hashes = Json::array();
  for (const http::CertificateHash& hash : port.certificate_hashes()) {
    hashes.push_back(fmt::format("{:02x}", fmt::join(hash, "")));
  }
  return {{"url", "https://" + authority + "/v1/socket"}, {"certificate_hashes", hashes}};
}

Json describe_game(Service& service, const Game& game, const std::string& base) {
  const std::string& name = game.mode.name;
  Json json{{"name", name},
            {"levels", Json::array()},
            {"room_size", room_size_of(game, service.options().limits)},
            {"options", Json::array()},
            {"art", nullptr}};
  for (const sim::SharedLevel& level : game.levels) {
    if (json["levels"].size() < most_levels_named) json["levels"].push_back(level->level.name);
  }
  for (const sim::ModeOption& option : game.mode.options) json["options"].push_back(option.name);
  if (service.web() == nullptr) return json;
  const auto content = service.web()->content();
  if (const auto art = content->art.find(name); art != content->art.end() && !art->second.empty()) {
    json["art"] = base + "art/" + http::percent_encoded(name) + '/';
  }
  return json;
}

/// `base` is the URL of the web port's /v1/, or empty for relative ones.
Json details_at(Service& service, const std::string& server, const std::string& base) {
  Json games = Json::array();
  for (const SharedGame& game : service.games())
    games.push_back(describe_game(service, *game, base));
  return {{"version", details_version},
          {"connect", base + "connect"},
          {"websocket", base + "socket"},
          {"webtransport", nullptr},
          {"server", server},
          {"needs_ticket", service.minting_key().has_value()},
          {"guests", service.lobby().admits_guests()},
          {"games", games}};
}

}  // namespace

Json details_for(Service& service, const http::Request& request) {
  WebPort& port = *service.web();
  std::string server = service.public_address();
  if (server.empty())
    server = protocol::to_string({request.local.ip, service.runtime().address().port});
  Json details = details_at(service, server, "");
  std::string authority = service.advertised_web_address();
  if (authority.empty()) authority = webtransport_authority(port, request);
  details["webtransport"] = webtransport_details(port, authority);
  return details;
}

Json public_details(Service& service) {
  const std::string server = service.public_address();
  if (server.empty())
    throw ApiError(409, "the server's public address is not known: set --advertise");
  const std::string url = service.web_url();
  Json details = details_at(service, server, url + "v1/");
  if (url.empty()) {
    details["connect"] = details["websocket"] = nullptr;
  } else {
    details["webtransport"] = webtransport_details(*service.web(), service.web_address());
  }
  return details;
}

}  // namespace seamless::server::web
