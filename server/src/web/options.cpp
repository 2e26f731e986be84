#include "web/options.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace seamless::server::web {
namespace {

std::string filled_in(const std::string& pattern, const std::string& address) {
  const std::string host = address.substr(0, address.rfind(':'));
  std::string dashed = host;
  std::ranges::replace(dashed, '.', '-');
  return fmt::format(fmt::runtime(pattern), fmt::arg("host", host), fmt::arg("dashed_host", dashed),
                     fmt::arg("port", address.substr(address.rfind(':') + 1)));
}

}  // namespace

std::string check_url(const std::string& pattern) {
  constexpr std::size_t longest = 200;
  try {
    const std::string url = filled_in(pattern, "192.0.2.1:7779");
    if (url.starts_with("http") && url.size() <= longest && http::parse_url(url)) {
      return pattern.ends_with('/') ? pattern : pattern + '/';
    }
  } catch (const fmt::format_error& /*unknown_name*/) {
    throw std::invalid_argument("only {host}, {dashed_host} and {port} can stand in braces");
  }
  throw std::invalid_argument("expected a URL, such as https://play.example.com");
}

std::string public_url(const Options& options, const std::string& address, bool is_secure) {
  std::string pattern = options.url.empty()
                            ? std::string(is_secure ? "https" : "http") + "://{host}:{port}/"
                            : options.url;
  if (pattern.find('{') == std::string::npos) return pattern;
  return address.empty() ? "" : filled_in(pattern, address);
}

}  // namespace seamless::server::web
