#pragma once

#include <cstddef>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include <seamless/client/internal/environment.hpp>
#include <seamless/client/internal/udp_socket.hpp>

namespace seamless::client {

/// Looks a server's name up, and talks to it over UDP.
class UdpTransport final : public Transport {
 public:
  /// Throws std::invalid_argument if `server` is malformed.
  explicit UdpTransport(const std::string& server);

  bool open(protocol::Time now) override;
  void send(protocol::ByteView datagram) override;
  bool receive(protocol::Time now, protocol::Datagram& datagram) override;
  /// Every two seconds, takes a new socket, since the old one's source address dies with its
  /// network. Until the server has answered, tries its next address.
  void try_another_way(protocol::Time now) override;
  void move_to(const protocol::Destination& destination) override;

 private:
  std::future<std::vector<protocol::Address>> lookup_;
  std::vector<protocol::Address> addresses_;
  std::size_t address_ = 0;
  std::optional<UdpSocket> socket_;
  bool answered_ = false;
  /// When the socket was opened or last had a datagram.
  protocol::Time alive_;
};

}  // namespace seamless::client
