// A sealed datagram: kind (1), connection id (4), counter (4), ciphertext, tag (16). A snapshot,
// which nothing has to steer, has no id and a counter of 2.
#pragma once

#include <cstdint>
#include <optional>

#include <seamless/protocol/noise.hpp>
#include <seamless/protocol/payload.hpp>

namespace seamless::protocol {

/// Its low byte comes first on the wire, and steers the datagram to a thread.
using ConnectionId = std::uint32_t;
constexpr std::size_t steering_byte_offset = 1;

/// Empty unless `datagram` has the shape of a sealed one with an id.
std::optional<ConnectionId> sealed_connection_id(ByteView datagram);

/// Remembers which of the last 64 counters have been seen.
class ReplayWindow {
 public:
  /// Counters below `first` count as seen.
  explicit ReplayWindow(std::uint64_t first = 0) : next_(first) {}

  /// One past the highest seen.
  std::uint64_t next() const { return next_; }
  bool is_fresh(std::uint64_t counter) const;
  void mark(std::uint64_t counter);

 private:
  std::uint64_t next_;
  /// Bit N stands for the counter `next_ - 1 - N`.
  std::uint64_t seen_ = ~std::uint64_t{0};
};

/// Seals and opens one session's datagrams, each exactly once.
class SecureChannel {
 public:
  enum class Verdict : std::uint8_t { newest, overtaken, replayed, unauthentic };

  SecureChannel(const SessionKeys& keys, ConnectionId id, std::uint64_t first_counter);

  ConnectionId id() const { return id_; }
  /// One past the highest counter that the peer is known to have used.
  std::uint64_t next_expected() const { return window_.next(); }

  void seal(const Payload& payload, Datagram& datagram);
  void seal(const Plaintext& plaintext, Datagram& datagram);
  /// Fills `plaintext` if the verdict is `newest` or `overtaken`.
  Verdict open(ByteView datagram, Plaintext& plaintext);

 private:
  SessionKeys keys_;
  ConnectionId id_;
  std::uint64_t send_counter_;
  ReplayWindow window_;
};

}  // namespace seamless::protocol
