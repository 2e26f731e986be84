#pragma once

#include <seamless/protocol/address.hpp>
#include <seamless/protocol/basics.hpp>

namespace seamless::server {

/// Both ends of a datagram's way. On a host with several addresses, a reply must leave from the
/// one that the request reached, or the client's firewall drops it.
struct Route {
  protocol::Address remote;
  protocol::Address local;

  friend bool operator==(const Route&, const Route&) = default;
};

/// Where the core's datagrams go: a socket, or a test's network.
class Outbox {
 public:
  virtual ~Outbox() = default;
  virtual void send(const Route& route, protocol::ByteView datagram) = 0;
};

}  // namespace seamless::server
