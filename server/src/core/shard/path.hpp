#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/outbox.hpp"

namespace seamless::server {

/// Where a session's datagrams go. A sealed packet from elsewhere may be a copy with a forged
/// sender, so the session moves only once the new route has answered a challenge.
class Path {
 public:
  /// It never moves to a transport that cannot carry `datagram_bytes`.
  Path(const Route& route, std::uint16_t datagram_bytes)
      : route_(route), datagram_bytes_(datagram_bytes) {}

  const Route& route() const { return route_; }

  /// For the newest packet so far. Returns a token to challenge `from` with, when one is due.
  std::optional<std::uint64_t> notice(const Route& from, std::size_t bytes, protocol::Time now) {
    if (from == route_ || largest_datagram(from.transport) < datagram_bytes_) return std::nullopt;
    if (!candidate_ || candidate_->route != from) {
      candidate_ = Candidate{from, protocol::random_bytes<std::uint64_t>(), now};
    }
    candidate_->credit_bytes += bytes;
    if (now < candidate_->challenge_at || candidate_->credit_bytes < max_challenge_bytes) {
      return std::nullopt;
    }
    candidate_->credit_bytes -= max_challenge_bytes;
    candidate_->challenge_at = now + challenge_interval;
    return candidate_->token;
  }

  /// True if that moved the session.
  bool answer(const Route& from, std::uint64_t token) {
    if (!candidate_ || candidate_->route != from || candidate_->token != token) return false;
    route_ = from;
    candidate_.reset();
    return true;
  }

 private:
  static constexpr std::size_t max_challenge_bytes = 49;
  static constexpr std::chrono::milliseconds challenge_interval{50};

  struct Candidate {
    Route route;
    std::uint64_t token = 0;
    protocol::Time challenge_at;
    /// It is never sent more than it has sent.
    std::size_t credit_bytes = 0;
  };

  Route route_;
  std::uint16_t datagram_bytes_;
  std::optional<Candidate> candidate_;
};

}  // namespace seamless::server
