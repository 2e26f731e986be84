// ChaCha20-Poly1305 as in RFC 8439, from libsodium.
#pragma once

#include <array>
#include <cstdint>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

constexpr std::size_t tag_bytes = 16;
using Nonce = std::array<std::uint8_t, 12>;

/// Lets libsodium pick the fastest code for this processor. Cheap after the first call.
void initialise_sodium();

/// Noise's nonce: four zeros, then the counter.
Nonce nonce_of(std::uint64_t counter);

/// Writes `plaintext.size() + tag_bytes` bytes.
void encrypt(const Key& key, const Nonce& nonce, ByteView associated, ByteView plaintext,
             std::uint8_t* ciphertext);
/// Writes `ciphertext.size() - tag_bytes` bytes, if they are authentic.
[[nodiscard]] bool decrypt(const Key& key, const Nonce& nonce, ByteView associated,
                           ByteView ciphertext, std::uint8_t* plaintext);

}  // namespace seamless::protocol
