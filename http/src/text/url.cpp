#include <algorithm>
#include <cctype>
#include <charconv>

#include <seamless/http/message.hpp>
#include <seamless/http/url.hpp>

namespace seamless::http {
namespace {

std::uint16_t usual_port(bool is_secure) { return is_secure ? 443 : 80; }

bool is_host(const std::string& host) {
  if (host.starts_with('[')) return protocol::parse_address(host + ":1").has_value();
  return !host.empty() && std::ranges::all_of(host, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_';
  });
}

}  // namespace

std::string Url::authority() const {
  return port == usual_port(is_secure) ? host : host + ':' + std::to_string(port);
}

std::string Url::origin() const { return (is_secure ? "https://" : "http://") + authority(); }

std::string Url::bare_host() const {
  return host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
}

Url Url::operator/(std::string_view more) const {
  Url longer = *this;
  longer.path.append(path.ends_with('/') ? "" : "/").append(more);
  return longer;
}

std::optional<Url> parse_url(std::string_view text) {
  if (!std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; })) return std::nullopt;
  Url url;
  if (const std::size_t end = text.find("://"); end < text.find('/')) {
    const std::string scheme = lower_case(text.substr(0, end));
    if (scheme != "http" && scheme != "https") return std::nullopt;
    url.is_secure = scheme == "https";
    text.remove_prefix(end + 3);
  }
  std::string_view authority = text.substr(0, text.find('/'));
  url.path = text.substr(authority.size());
  url.port = usual_port(url.is_secure);
  const std::size_t colon = authority.rfind(':');
  if (colon != std::string_view::npos && !authority.ends_with(']')) {
    const char* end = authority.data() + authority.size();
    const auto [stop, error] = std::from_chars(authority.data() + colon + 1, end, url.port);
    if (error != std::errc{} || stop != end) return std::nullopt;
    authority = authority.substr(0, colon);
  }
  url.host = lower_case(authority);
  return is_host(url.host) ? std::optional(url) : std::nullopt;
}

}  // namespace seamless::http
