#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <seamless/protocol/address.hpp>
#include <seamless/protocol/basics.hpp>

namespace seamless::server {

enum class Transport : std::uint8_t { udp, websocket, webtransport };
constexpr std::array transports{Transport::udp, Transport::websocket, Transport::webtransport};

constexpr std::string_view name(Transport transport) {
  constexpr std::array<std::string_view, transports.size()> names{"udp", "websocket",
                                                                  "webtransport"};
  return names[static_cast<std::size_t>(transport)];
}

constexpr std::uint16_t largest_datagram(Transport transport) {
  return transport == Transport::webtransport ? protocol::webtransport_datagram_bytes
                                              : protocol::max_datagram_bytes;
}

/// Both ends of a datagram's way. On a host with several addresses, a reply must leave from the
/// one that the request reached, or the client's firewall drops it.
struct Route {
  /// Behind a trusted proxy, the address that the proxy names.
  protocol::Address remote;
  /// On every transport it has the UDP port's number, so that one ticket suits them all.
  protocol::Address local;
  Transport transport = Transport::udp;
  /// Unless it is UDP: which web thread has the connection, and its number there.
  std::uint8_t web_thread = 0;
  std::uint32_t link = 0;

  friend bool operator==(const Route&, const Route&) = default;
};

/// Where the core's datagrams go: a socket, or a test's network.
class Outbox {
 public:
  virtual ~Outbox() = default;
  virtual void send(const Route& route, protocol::ByteView datagram) = 0;
};

}  // namespace seamless::server
