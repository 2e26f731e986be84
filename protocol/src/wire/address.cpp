#include <algorithm>
#include <charconv>

#ifdef _WIN32
#include <ws2tcpip.h>
#undef far
#undef near
#else
#include <arpa/inet.h>
#endif

#include <seamless/protocol/address.hpp>

namespace seamless::protocol {
namespace {

constexpr std::size_t v4_offset = 12;
constexpr Ip v4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
constexpr Ip v6_loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};

}  // namespace

bool Address::is_v4() const {
  return std::equal(ip.begin(), ip.begin() + v4_offset, v4_prefix.begin());
}

bool Address::is_loopback() const { return is_v4() ? ip[v4_offset] == 127 : ip == v6_loopback; }

std::optional<Address> parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  Address address{.ip = v4_prefix};
  const char* end = text.data() + text.size();
  const auto port = std::from_chars(text.data() + colon + 1, end, address.port);
  if (port.ec != std::errc{} || port.ptr != end) return std::nullopt;

  const std::string host(text.substr(0, colon));
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  const int parsed =
      bracketed ? inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), address.ip.data())
                : inet_pton(AF_INET, host.c_str(), &address.ip[v4_offset]);
  return parsed == 1 ? std::optional(address) : std::nullopt;
}

std::string to_string(const Address& address) {
  std::array<char, INET6_ADDRSTRLEN> host{};
  const std::string port = std::to_string(address.port);
  if (address.is_v4()) {
    inet_ntop(AF_INET, &address.ip[v4_offset], host.data(), host.size());
    return std::string(host.data()) + ':' + port;
  }
  inet_ntop(AF_INET6, address.ip.data(), host.data(), host.size());
  return '[' + std::string(host.data()) + "]:" + port;
}

}  // namespace seamless::protocol
