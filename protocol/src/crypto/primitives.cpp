#include "crypto/primitives.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include <sodium.h>

namespace seamless::protocol {
namespace {

/// RFC 8439 for a game's short packets, a third faster. libsodium's own function makes the
/// keystream one block after another, though on x86 it can make four at once for little more than
/// one. A test holds this against that function at every length.
class ShortCipher {
 public:
  static bool suits(std::size_t associated_bytes, std::size_t message_bytes) {
    return associated_bytes <= pad_bytes && message_bytes <= max_message_bytes &&
           sodium_runtime_has_ssse3() != 0;
  }

  ShortCipher(const Key& key, const Nonce& nonce) {
    crypto_stream_chacha20_ietf(stream_.data(), stream_.size(), nonce.data(), key.data());
  }
  ShortCipher(const ShortCipher&) = delete;
  ~ShortCipher() { sodium_memzero(stream_.data(), stream_.size()); }

  /// Only once: the result takes the keystream's place.
  void apply(ByteView from, std::uint8_t* to) {
    // A loop of fixed length becomes a few vector instructions.
    std::array<std::uint8_t, max_message_bytes> message{};
    std::ranges::copy(from, message.begin());
    for (std::size_t i = 0; i < message.size(); ++i) stream_[block_bytes + i] ^= message[i];
    std::copy_n(&stream_[block_bytes], from.size(), to);
  }

  void authenticate(ByteView associated, ByteView ciphertext, std::uint8_t* tag) const {
    std::array<std::uint8_t, pad_bytes + max_message_bytes + pad_bytes> text{};
    std::size_t size = 0;
    const auto lengths = std::bit_cast<std::array<std::uint8_t, pad_bytes>>(
        std::array<std::uint64_t, 2>{associated.size(), ciphertext.size()});
    for (const ByteView part : {associated, ciphertext, ByteView(lengths)}) {
      std::ranges::copy(part, &text[size]);
      size += (part.size() + pad_bytes - 1) / pad_bytes * pad_bytes;
    }
    crypto_onetimeauth_poly1305(tag, text.data(), size, stream_.data());
  }

 private:
  static constexpr std::size_t block_bytes = 64;
  static constexpr std::size_t max_message_bytes = 3 * block_bytes;
  static constexpr std::size_t pad_bytes = 16;

  /// The first block keys the tag, and the rest hide the message.
  std::array<std::uint8_t, block_bytes + max_message_bytes> stream_;
};

}  // namespace

void initialise_sodium() {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw std::runtime_error("libsodium could not be initialised");
}

void fill_random(std::span<std::uint8_t> bytes) {
  initialise_sodium();
  randombytes_buf(bytes.data(), bytes.size());
}

Nonce nonce_of(std::uint64_t counter) {
  Nonce nonce{};
  std::memcpy(&nonce[4], &counter, sizeof counter);
  return nonce;
}

void encrypt(const Key& key, const Nonce& nonce, ByteView associated, ByteView plaintext,
             std::uint8_t* ciphertext) {
  if (ShortCipher::suits(associated.size(), plaintext.size())) {
    ShortCipher cipher(key, nonce);
    cipher.apply(plaintext, ciphertext);
    cipher.authenticate(associated, {ciphertext, plaintext.size()}, ciphertext + plaintext.size());
    return;
  }
  crypto_aead_chacha20poly1305_ietf_encrypt(ciphertext, nullptr, plaintext.data(), plaintext.size(),
                                            associated.data(), associated.size(), nullptr,
                                            nonce.data(), key.data());
}

bool decrypt(const Key& key, const Nonce& nonce, ByteView associated, ByteView ciphertext,
             std::uint8_t* plaintext) {
  if (ciphertext.size() < tag_bytes) return false;
  if (const ByteView body = ciphertext.first(ciphertext.size() - tag_bytes);
      ShortCipher::suits(associated.size(), body.size())) {
    ShortCipher cipher(key, nonce);
    std::array<std::uint8_t, tag_bytes> tag{};
    cipher.authenticate(associated, body, tag.data());
    if (crypto_verify_16(tag.data(), ciphertext.last(tag_bytes).data()) != 0) return false;
    cipher.apply(body, plaintext);
    return true;
  }
  return crypto_aead_chacha20poly1305_ietf_decrypt(
             plaintext, nullptr, nullptr, ciphertext.data(), ciphertext.size(), associated.data(),
             associated.size(), nonce.data(), key.data()) == 0;
}

}  // namespace seamless::protocol
