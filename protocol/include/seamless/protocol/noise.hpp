// Noise_NNpsk0_25519_ChaChaPoly_SHA256, from revision 34 of the Noise Protocol Framework:
//   -> psk, e
//   <- e, ee
#pragma once

#include <cstdint>
#include <optional>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

struct SessionKeys {
  Key send{};
  Key receive{};
};

/// One side of a handshake. The initiator writes, then reads; the responder reads, then writes.
class NoiseHandshake {
 public:
  enum class Side : std::uint8_t { initiator, responder };
  /// What a message adds to its payload: an ephemeral key and a tag.
  static constexpr std::size_t overhead_bytes = 48;

  NoiseHandshake(Side side, ByteView prologue, const Key& pre_shared_key,
                 const Key& ephemeral_secret = random_bytes<Key>());

  /// Empty if the peer's ephemeral key is one of the weak ones.
  std::optional<Bytes> write(ByteView payload);
  /// Returns the payload. A message that fails changes nothing, so a forgery spoils no handshake.
  std::optional<Bytes> read(ByteView message);

  /// Once both messages have passed.
  SessionKeys split() const;
  const Key& hash() const { return hash_; }

 private:
  void mix_hash(ByteView data);
  void mix_key(ByteView material);
  void mix_pre_shared_key(const Key& key);
  void mix_ephemeral(const Key& public_key);
  [[nodiscard]] bool mix_shared_secret();

  Side side_;
  Key ephemeral_secret_;
  Key peer_ephemeral_{};
  Key chaining_key_{};
  Key hash_{};
  Key cipher_key_{};
};

}  // namespace seamless::protocol
