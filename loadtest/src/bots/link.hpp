#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include <seamless/client/internal/faulty_link.hpp>
#include <seamless/protocol/payload.hpp>

#include "carriers/carrier.hpp"

namespace seamless::loadtest {

/// A bot's carrier, behind the faults that the test asks for.
class Link {
 public:
  /// Makes a carrier to a destination, which is empty for the test's own server.
  using Dial =
      std::function<std::unique_ptr<Carrier>(const protocol::Destination&, protocol::Time)>;

  Link(Dial dial, protocol::Destination server, const client::LinkFaults& faults,
       std::uint64_t seed, protocol::Time now);

  /// An empty destination is a new server at the same address.
  void move_to(const protocol::Destination& destination, protocol::Time now);
  /// While the server is silent. A connection does not outlive its server, as a socket does.
  void try_another_way(protocol::Time now);

  /// Hands over what has arrived since the last call. Arrival times never go back.
  void receive(protocol::Time now, const Carrier::Receiver& receiver);
  void send(protocol::ByteView datagram, protocol::Time now);
  /// Sends what the faults have held back until now.
  void flush(protocol::Time now);
  /// When `flush` next has work, or `Time::max()`.
  protocol::Time next_flush() const;

 private:
  Dial dial_;
  protocol::Destination server_;
  protocol::Time dialled_at_;
  std::unique_ptr<Carrier> carrier_;
  std::unique_ptr<client::FaultyLink> faulty_;
};

}  // namespace seamless::loadtest
