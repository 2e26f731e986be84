// Between `protocol::Address` and the kernel's two kinds. A sockaddr_in6 has room for either.
#pragma once

#include <bit>
#include <cstring>

#include <netinet/in.h>

#include <seamless/protocol/address.hpp>

namespace seamless::server {

inline in_addr to_in_addr(const protocol::Ip& ip) {
  in_addr v4{};
  std::memcpy(&v4, &ip[ip.size() - sizeof v4], sizeof v4);
  return v4;
}

inline protocol::Ip to_ip(in_addr v4) {
  protocol::Ip ip{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
  std::memcpy(&ip[ip.size() - sizeof v4], &v4, sizeof v4);
  return ip;
}

inline bool is_wildcard(const protocol::Address& address) {
  return address.ip == protocol::Ip{} || address.ip == to_ip({INADDR_ANY});
}

/// Returns the size that it used. An IPv6 socket takes IPv4 addresses in their mapped form.
inline socklen_t to_socket_address(const protocol::Address& address, bool for_v4_socket,
                                   sockaddr_in6& storage) {
  if (for_v4_socket) {
    const sockaddr_in v4{AF_INET, htons(address.port), to_in_addr(address.ip)};
    std::memcpy(&storage, &v4, sizeof v4);
    return sizeof v4;
  }
  storage = {AF_INET6, htons(address.port)};
  std::memcpy(&storage.sin6_addr, address.ip.data(), address.ip.size());
  return sizeof storage;
}

inline protocol::Address from_socket_address(const sockaddr_in6& storage) {
  if (storage.sin6_family == AF_INET) {
    sockaddr_in v4{};
    std::memcpy(&v4, &storage, sizeof v4);
    return {to_ip(v4.sin_addr), ntohs(v4.sin_port)};
  }
  return {std::bit_cast<protocol::Ip>(storage.sin6_addr), ntohs(storage.sin6_port)};
}

}  // namespace seamless::server
