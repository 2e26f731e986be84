#pragma once

#include <memory>
#include <optional>

#include <seamless/client/internal/environment.hpp>
#include <seamless/client/internal/faulty_link.hpp>

namespace seamless::client {

/// A transport, behind any faults that were asked for.
class ServerLink {
 public:
  ServerLink(std::unique_ptr<Transport> transport, const LinkFaults& faults, protocol::Time now);

  Transport& transport() { return *transport_; }

  void send(protocol::ByteView datagram, protocol::Time now);
  /// Call it every frame until it returns false: it also lets delayed datagrams go.
  [[nodiscard]] bool receive(protocol::Time now, protocol::Datagram& datagram);

 private:
  std::unique_ptr<Transport> transport_;
  std::optional<FaultyLink> faulty_;
};

}  // namespace seamless::client
