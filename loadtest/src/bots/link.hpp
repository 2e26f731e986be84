#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include <seamless/client/internal/faulty_link.hpp>
#include <seamless/client/internal/udp_socket.hpp>

namespace seamless::loadtest {

/// A bot's socket, behind the faults that the test asks for.
///
/// Nothing waits on it: a bot reads just before it sends, and takes each datagram's arrival from
/// the kernel's stamp. That saves a wake-up for every snapshot, which on loopback the server
/// would pay for.
class Link {
 public:
  using Receiver = std::function<void(protocol::ByteView datagram, protocol::Time arrival)>;

  Link(const protocol::Address& server, const client::LinkFaults& faults, std::uint64_t seed,
       protocol::Time now);

  /// Hands over what has arrived since the last call. Arrival times never go back.
  void receive(protocol::Time now, const Receiver& receiver);
  void send(protocol::ByteView datagram, protocol::Time now);
  /// Sends what the faults have held back until now.
  void flush(protocol::Time now);
  /// When `flush` next has work, or `Time::max()`.
  protocol::Time next_flush() const;

 private:
  void read_socket(protocol::Time now, const Receiver& receiver);

  client::UdpSocket socket_;
  std::unique_ptr<client::FaultyLink> faulty_;
  protocol::Time read_until_;
};

}  // namespace seamless::loadtest
