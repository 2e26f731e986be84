#pragma once

#include <cstdint>
#include <optional>

#include <seamless/protocol/noise.hpp>

namespace seamless::protocol {

/// Seals messages of any size between two servers, once a `NoiseHandshake` has given them keys.
/// Messages may be lost, but none is accepted twice or after a later one.
class PeerChannel {
 public:
  explicit PeerChannel(const SessionKeys& keys) : keys_(keys) {}

  /// A counter (8), the ciphertext and a tag (16).
  Bytes seal(ByteView message);
  std::optional<Bytes> open(ByteView sealed);

 private:
  SessionKeys keys_;
  std::uint64_t sent_ = 0;
  std::uint64_t next_expected_ = 0;
};

}  // namespace seamless::protocol
