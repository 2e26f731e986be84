#include "crypto/primitives.hpp"

#include <cstring>
#include <stdexcept>

#include <sodium.h>

namespace seamless::protocol {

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
  crypto_aead_chacha20poly1305_ietf_encrypt(ciphertext, nullptr, plaintext.data(), plaintext.size(),
                                            associated.data(), associated.size(), nullptr,
                                            nonce.data(), key.data());
}

bool decrypt(const Key& key, const Nonce& nonce, ByteView associated, ByteView ciphertext,
             std::uint8_t* plaintext) {
  return crypto_aead_chacha20poly1305_ietf_decrypt(
             plaintext, nullptr, nullptr, ciphertext.data(), ciphertext.size(), associated.data(),
             associated.size(), nonce.data(), key.data()) == 0;
}

}  // namespace seamless::protocol
