#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <seamless/http/client.hpp>
#include <seamless/http/webtransport.hpp>

namespace seamless::loadtest {

/// Carries one bot's datagrams, on one transport. It never waits.
class Carrier {
 public:
  using Receiver = std::function<void(protocol::ByteView datagram, protocol::Time arrival)>;

  virtual ~Carrier() = default;
  /// Hands over what has arrived since the last call. Arrival times never go back.
  virtual void receive(protocol::Time now, const Receiver& receiver) = 0;
  virtual void send(protocol::ByteView datagram) = 0;
  virtual bool is_connection() const { return true; }
};

/// What a server's web port says about itself.
struct WebDetails {
  http::Url port;
  http::Url socket;
  /// Of the TCP port, or of the UDP port for WebTransport.
  protocol::Address address;
  std::vector<http::CertificateHash> certificate_hashes;
  /// The server as tickets have to name it.
  std::string ticket_server;
};

/// Throws std::runtime_error with the remedy.
WebDetails fetch_web_details(const http::Url& web, bool for_webtransport);

std::unique_ptr<Carrier> udp_carrier(const protocol::Address& server, protocol::Time now);
/// It moves only while `dialer` is polled.
std::unique_ptr<Carrier> websocket_carrier(const WebDetails& server, http::WebSocketDialer& dialer);
std::unique_ptr<Carrier> webtransport_carrier(const WebDetails& server, protocol::Time now);

}  // namespace seamless::loadtest
