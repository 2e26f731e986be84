#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace seamless::protocol {

/// An IPv6 address, or an IPv4 one mapped into it (::ffff:a.b.c.d).
using Ip = std::array<std::uint8_t, 16>;

struct Address {
  Ip ip{};
  std::uint16_t port = 0;

  bool is_v4() const;
  bool is_loopback() const;
  friend auto operator<=>(const Address&, const Address&) = default;
};

/// Reads "127.0.0.1:7777" or "[::1]:7777". Looks up no name.
std::optional<Address> parse_address(std::string_view text);
std::string to_string(const Address& address);

}  // namespace seamless::protocol
