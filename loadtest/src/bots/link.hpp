#pragma once

#include <cstdint>
#include <memory>

#include <seamless/client/internal/faulty_link.hpp>

#include "carriers/carrier.hpp"

namespace seamless::loadtest {

/// A bot's carrier, behind the faults that the test asks for.
class Link {
 public:
  Link(std::unique_ptr<Carrier> carrier, const client::LinkFaults& faults, std::uint64_t seed);

  /// Hands over what has arrived since the last call. Arrival times never go back.
  void receive(protocol::Time now, const Carrier::Receiver& receiver);
  void send(protocol::ByteView datagram, protocol::Time now);
  /// Sends what the faults have held back until now.
  void flush(protocol::Time now);
  /// When `flush` next has work, or `Time::max()`.
  protocol::Time next_flush() const;

 private:
  std::unique_ptr<Carrier> carrier_;
  std::unique_ptr<client::FaultyLink> faulty_;
};

}  // namespace seamless::loadtest
