#include "web/trust.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include <seamless/cli/internal/option.hpp>

namespace seamless::server::web {
namespace {

using protocol::Address;
using protocol::parse_address;

constexpr unsigned address_bits = 128;

/// Some proxies add the port, or put brackets round IPv6.
std::optional<Address> parse_ip(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
  for (const std::string& form : {'[' + text + "]:0", text + ":0", text}) {
    if (const auto address = parse_address(form)) return address;
  }
  return std::nullopt;
}

bool is_this_machine(const std::string& host) {
  const auto address = parse_address(host + ":0");
  return host == "localhost" || (address && address->is_loopback());
}

}  // namespace

void Proxies::add(const std::string& text) {
  const std::size_t slash = text.find('/');
  const std::optional<Address> address = parse_ip(text.substr(0, slash));
  if (!address || address->port != 0) {
    throw std::invalid_argument("expected an IP address or a network, such as 10.0.0.0/8");
  }
  const unsigned own_bits = address->is_v4() ? 32 : address_bits;
  const auto fixed_bits = slash == std::string::npos
                              ? own_bits
                              : cli::parse_integer(text.substr(slash + 1), 0, own_bits);
  networks_.push_back({address->ip, address_bits - own_bits + static_cast<unsigned>(fixed_bits)});
}

bool Proxies::contains(const Address& address) const {
  return std::ranges::any_of(networks_, [&](const Network& network) {
    for (unsigned bit = 0; bit < network.bits; ++bit) {
      if (((address.ip[bit / 8] ^ network.ip[bit / 8]) & (0x80U >> bit % 8)) != 0) return false;
    }
    return true;
  });
}

Address Proxies::client_of(const http::Request& request) const {
  Address client = request.remote;
  // A proxy can only pass QUIC on sealed, so WebTransport's headers are always the client's own.
  if (request.method == "CONNECT") return client;
  std::string hops = ',' + request.header("x-forwarded-for");
  while (!hops.empty() && contains(client)) {
    const std::size_t comma = hops.rfind(',');
    const std::optional<Address> hop = parse_ip(hops.substr(comma + 1));
    if (!hop) break;
    client.ip = hop->ip;
    hops.resize(comma);
  }
  return client;
}

void AllowedOrigins::add(const std::string& text) {
  std::string plain = text;
  const std::size_t star = plain.find("://*.");
  if (star != std::string::npos) plain.erase(star + 3, 2);
  const std::optional<http::Url> url = http::parse_url(plain);
  if (!url || plain.find("://") == std::string::npos || url->path.size() > 1) {
    throw std::invalid_argument(
        "expected an origin with no path, such as https://example.com or https://*.itch.zone");
  }
  patterns_.push_back({*url, star != std::string::npos});
}

bool AllowedOrigins::allow(const http::Request& request) const {
  if (patterns_.empty() || !request.headers.contains("origin")) return true;
  const std::string text = request.header("origin");
  const std::optional<http::Url> origin = http::parse_url(text);
  if (!origin || text.find("://") == std::string::npos) return false;
  // Behind a proxy, the page and WebTransport have different ports.
  const std::string own = http::parse_url(request.header("host")).value_or(http::Url{}).host;
  if (origin->host == own || (is_this_machine(origin->host) && is_this_machine(own))) return true;
  return std::ranges::any_of(patterns_, [&](const Pattern& pattern) {
    const http::Url& url = pattern.url;
    return url.is_secure == origin->is_secure && url.port == origin->port &&
           (pattern.is_for_subdomains ? origin->host.ends_with('.' + url.host)
                                      : origin->host == url.host);
  });
}

}  // namespace seamless::server::web
