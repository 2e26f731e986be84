// The link between two servers: HTTP to the admin port, with every body sealed. Both prove that
// they have the admin token, and neither sends it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <seamless/http/message.hpp>
#include <seamless/http/url.hpp>
#include <seamless/protocol/peer_channel.hpp>

#include "handover/arrivals.hpp"
#include "handover/departure.hpp"

namespace seamless::server::handover {

/// Throws LinkError. The result is for one thread at a time.
Departure::Ask dial_peer(const http::Url& admin, const std::string& token);

/// The target's end: `POST /v1/peers` for the handshake, and then `POST /v1/peers/ID`.
class Peers {
 public:
  Peers(Target& target, std::string token) : token_(std::move(token)), arrivals_(target) {}

  http::Response respond(const http::Request& request);
  /// For a request on a channel, which may hold whole journals. Nothing for any other.
  std::optional<std::size_t> body_limit(const http::Request& request) const;
  void sweep();

 private:
  struct Peer {
    std::mutex mutex;
    std::optional<protocol::PeerChannel> channel;
    protocol::Time heard_at;
  };

  http::Response greet(const http::Request& request);
  std::shared_ptr<Peer> find(const http::Request& request) const;

  std::string token_;
  Arrivals arrivals_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Peer>> peers_;
};

}  // namespace seamless::server::handover
