#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <seamless/http/message.hpp>

namespace seamless::server::admin {

enum class Audience : std::uint8_t {
  /// Health and metrics.
  monitors,
  /// The dashboard's files, which hold no data and have to load before they can ask for a token.
  browsers,
  operators,
  /// Other servers, which prove that they have the token without sending it.
  peers,
};

struct Denial {
  int status = 0;
  std::string why;
};

/// Who may call what.
struct Access {
  /// Where the server listens, not where a request seems to come from: a local proxy passes on
  /// anyone's.
  bool on_loopback = false;
  /// Empty for none.
  std::string token;

  std::optional<Denial> deny(const http::Request& request, Audience audience) const;
};

}  // namespace seamless::server::admin
