// Whose word the web port takes about where a request comes from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <seamless/http/message.hpp>
#include <seamless/http/url.hpp>

namespace seamless::server::web {

/// The proxies whose X-Forwarded-For counts.
class Proxies {
 public:
  /// An IP address, or a network such as "10.0.0.0/8". Throws std::invalid_argument.
  void add(const std::string& text);

  bool empty() const { return networks_.empty(); }
  bool contains(const protocol::Address& address) const;
  /// The nearest address on the request's way that is not a proxy's. A client can write anything
  /// before that.
  protocol::Address client_of(const http::Request& request) const;

 private:
  struct Network {
    protocol::Ip ip;
    unsigned bits;
  };

  std::vector<Network> networks_;
};

/// The pages that may connect. With none named, any may.
class AllowedOrigins {
 public:
  /// Such as "https://example.com" or "https://*.example.com". Throws std::invalid_argument.
  void add(const std::string& text);

  /// The server's own pages always may, and so may programs, which send no Origin.
  bool allow(const http::Request& request) const;

 private:
  struct Pattern {
    http::Url url;
    bool is_for_subdomains;
  };

  std::vector<Pattern> patterns_;
};

}  // namespace seamless::server::web
