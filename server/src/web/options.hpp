#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include <seamless/protocol/address.hpp>

#include "web/trust.hpp"

namespace seamless::server::web {

struct Options {
  /// None for no web port.
  std::optional<protocol::Address> address;
  /// The "host:port" of WebTransport. If empty, the one that the page's request was sent to.
  std::string advertise;
  /// As `check_url` gave it. If empty, it is made from the port's public address.
  std::string url;
  bool no_webtransport = false;
  /// Both empty for plain HTTP.
  std::filesystem::path certificate;
  std::filesystem::path key;
  Proxies proxies;
  AllowedOrigins origins;
  /// Served in place of the play page.
  std::filesystem::path page;
  /// For the games that name no art of their own.
  std::filesystem::path art;

  std::size_t connections_per_address = 256;
  /// Of TLS and QUIC. The second counts every new connection, and a page load makes about eight.
  double handshakes_per_s = 500;
  double connections_per_address_s = 64;
};

/// Ends it with a slash. It may hold {host}, {dashed_host} and {port}. Throws
/// std::invalid_argument.
std::string check_url(const std::string& pattern);
/// `address` is the port's public "host:port". Empty if that is needed, and is empty.
std::string public_url(const Options& options, const std::string& address, bool is_secure);

}  // namespace seamless::server::web
