#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace seamless::http {

struct Url {
  bool is_secure = false;
  /// In lower case. An IPv6 address is in brackets.
  std::string host;
  std::uint16_t port = 0;
  /// With any query. It is empty or starts with a slash.
  std::string path;

  /// As in a Host header: without the port, if that is the scheme's own.
  std::string authority() const;
  /// As a browser writes it.
  std::string origin() const;
  /// For a name lookup: without brackets.
  std::string bare_host() const;
  /// The same, with `more` after its path.
  Url operator/(std::string_view more) const;
};

/// Reads "http://..." and "https://...", and takes a bare "host:port" for the first.
std::optional<Url> parse_url(std::string_view text);

}  // namespace seamless::http
