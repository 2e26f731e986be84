#pragma once

#include <vector>

#include <seamless/client/internal/udp_socket.hpp>
#include <seamless/sim/random.hpp>

namespace seamless::loadtest {

/// Sends a server what it must shrug off: noise, and the bots' own datagrams again, whole, cut
/// short or with a bit flipped.
class Junk {
 public:
  /// Throws std::invalid_argument unless `server` is on loopback.
  Junk(const protocol::Address& server, double per_s, std::uint64_t seed, protocol::Time now);

  /// Keeps a sample of real datagrams. Handshakes are kept apart, as they are soon outnumbered.
  void overhear(protocol::ByteView datagram, bool is_handshake);
  /// Returns how many it sent.
  int send_due(protocol::Time now);

 private:
  protocol::Bytes invent();

  std::vector<client::UdpSocket> sockets_;
  sim::Random random_;
  double per_s_;
  double owed_ = 0;
  protocol::Time sent_until_;
  std::vector<protocol::Bytes> handshakes_;
  std::vector<protocol::Bytes> packets_;
};

}  // namespace seamless::loadtest
