#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <seamless/protocol/address.hpp>
#include <seamless/protocol/basics.hpp>

namespace seamless::client {

constexpr std::uint16_t default_port = 7777;

/// The addresses of "host", "host:port" or "[IPv6]:port", at least one. For a name it blocks.
/// Throws std::invalid_argument if `server` is malformed, and std::runtime_error if it is unknown.
std::vector<protocol::Address> resolve(std::string_view server);

/// Throws what `resolve` would for a malformed `server`, and looks nothing up.
void check_server_name(std::string_view server);

/// A socket that talks to one peer and never blocks.
class UdpSocket {
 public:
  /// Throws std::system_error.
  explicit UdpSocket(const protocol::Address& peer);
  UdpSocket(UdpSocket&& other) noexcept;
  UdpSocket& operator=(UdpSocket&& other) noexcept;
  ~UdpSocket();

  /// False if the system would not take it, which to the protocol is a loss like any other.
  bool send(protocol::ByteView datagram) const;
  /// Fills `datagram` if one is waiting. Passes over those that are too long to be ours.
  [[nodiscard]] bool receive(protocol::Datagram& datagram) const;
  /// For epoll.
  int descriptor() const { return descriptor_; }

 private:
  int descriptor_ = -1;
};

}  // namespace seamless::client
