#pragma once

#include <future>
#include <optional>
#include <string>
#include <vector>

#include <seamless/client/internal/faulty_link.hpp>
#include <seamless/client/internal/udp_socket.hpp>

namespace seamless::client {

/// Datagrams to and from a server by its name, through any faults that were asked for.
class ServerLink {
 public:
  /// Throws std::invalid_argument if `server` is malformed.
  ServerLink(const std::string& server, const LinkFaults& faults);

  /// Whether the name has been looked up and a socket is open. Throws as `resolve` and `UdpSocket`.
  bool open(protocol::Time now);
  /// For while the server is silent: every two seconds, takes a new socket, since the old one's
  /// source address dies with its network. Until the server has answered, tries its next address.
  void try_another_way(protocol::Time now);

  void send(protocol::ByteView datagram, protocol::Time now);
  /// Skips the faults, for a goodbye that nobody stays to see off.
  void send_at_once(protocol::ByteView datagram) const;
  /// Call it every frame until it returns false: it also lets delayed datagrams go.
  [[nodiscard]] bool receive(protocol::Time now, protocol::Datagram& datagram);

 private:
  std::future<std::vector<protocol::Address>> lookup_;
  std::vector<protocol::Address> addresses_;
  std::size_t address_ = 0;
  std::optional<UdpSocket> socket_;
  bool answered_ = false;
  /// When the socket was opened or last had a datagram.
  protocol::Time alive_;
  std::optional<FaultyLink> faulty_;
};

}  // namespace seamless::client
