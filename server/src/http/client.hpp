#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace seamless::server::http {

struct Reply {
  /// Zero if nothing answered; `body` then says why.
  int status = 0;
  std::string body;

  bool ok() const { return status == 200; }
};

/// One request on a connection of its own. A `body` is sent as JSON.
Reply call(const std::string& host, std::uint16_t port, const std::string& method,
           const std::string& path, const std::string& body = "",
           std::chrono::milliseconds timeout = std::chrono::seconds(2));

}  // namespace seamless::server::http
