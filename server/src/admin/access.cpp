#include "admin/access.hpp"

#include <algorithm>
#include <array>

#include <sodium.h>

#include <seamless/protocol/address.hpp>

namespace seamless::server::admin {
namespace {

/// A page can point its own host name at 127.0.0.1, but its requests still carry that name.
bool names_loopback(std::string host) {
  const std::size_t colon = host.rfind(':');
  if (colon != std::string::npos && !host.ends_with(']')) host.resize(colon);
  const auto address = protocol::parse_address(host + ":1");
  return host.empty() || host == "localhost" || (address && address->is_loopback());
}

bool is_from_another_origin(const http::Request& request) {
  const std::string site = request.header("sec-fetch-site");
  if (!site.empty()) return site != "same-origin" && site != "none";
  // Browsers leave that header out over plain HTTP, except on loopback.
  const std::string origin = request.header("origin");
  const std::string host = request.header("host");
  return !origin.empty() && origin != "http://" + host && origin != "https://" + host;
}

/// A proxy on this machine makes anyone's request look local. Most proxies add a header that names
/// the client. Unless told otherwise nginx adds none, but speaks HTTP/1.0, as hardly a client does.
bool came_through_proxy(const http::Request& request) {
  const auto is_added_by_proxies = [](const auto& header) {
    const std::string& name = header.first;
    return name == "forwarded" || name == "via" || name == "x-real-ip" ||
           name.starts_with("x-forwarded-");
  };
  return request.is_http_1_0 || std::ranges::any_of(request.headers, is_added_by_proxies);
}

/// Compares digests, so that the time taken tells nothing of the token or its length.
bool same_secret(std::string_view offered, std::string_view expected) {
  const auto digest = [](std::string_view text) {
    std::array<std::uint8_t, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256(hash.data(), reinterpret_cast<const std::uint8_t*>(text.data()),
                       text.size());
    return hash;
  };
  return crypto_verify_32(digest(offered).data(), digest(expected).data()) == 0;
}

bool bears(const http::Request& request, const std::string& token) {
  constexpr std::string_view scheme = "bearer ";
  const std::string offered = request.header("authorization");
  return http::lower_case(offered).starts_with(scheme) &&
         same_secret(offered.substr(scheme.size()), token);
}

}  // namespace

std::optional<Denial> Access::deny(const http::Request& request, Audience audience) const {
  if (token.empty() && on_loopback && !names_loopback(http::lower_case(request.header("host")))) {
    return Denial{403, "call this server localhost or 127.0.0.1, or give it an --admin-token"};
  }
  if (audience == Audience::monitors) return std::nullopt;
  if (token.empty() && !on_loopback) {
    return Denial{403, "off loopback, only health and metrics are served without --admin-token"};
  }
  if (token.empty() && came_through_proxy(request)) {
    return Denial{403,
                  "this request is HTTP/1.0 or has a forwarding header, as a proxy's would: "
                  "behind a proxy, the server needs an --admin-token"};
  }
  if (audience == Audience::browsers) return std::nullopt;
  if (is_from_another_origin(request)) return Denial{403, "requests from other sites are refused"};
  if (audience == Audience::peers) return std::nullopt;
  if (!token.empty() && !bears(request, token)) {
    return Denial{401, "send the admin token as Authorization: Bearer TOKEN"};
  }
  // No HTML form can make a PUT or claim this type, even in a browser that sends no Origin.
  const std::string type = http::lower_case(request.header("content-type"));
  if (request.method != "PUT" && !type.starts_with("application/json") &&
      !(type.empty() && request.body.empty())) {
    return Denial{415, "send a body as Content-Type: application/json"};
  }
  return std::nullopt;
}

}  // namespace seamless::server::admin
