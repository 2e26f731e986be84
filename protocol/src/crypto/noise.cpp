#include <string_view>

#include <sodium.h>

#include <seamless/protocol/noise.hpp>

#include "crypto/primitives.hpp"
#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

constexpr std::string_view protocol_name = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";

Key sha256(ByteView data) {
  Key digest{};
  crypto_hash_sha256(digest.data(), data.data(), data.size());
  return digest;
}

Key hmac(const Key& key, ByteView data) {
  Key digest{};
  crypto_auth_hmacsha256(digest.data(), data.data(), data.size(), key.data());
  return digest;
}

template <std::size_t Count>
std::array<Key, Count> hkdf(const Key& chaining_key, ByteView material) {
  const Key extracted = hmac(chaining_key, material);
  std::array<Key, Count> outputs{};
  for (std::size_t i = 0; i < Count; ++i) {
    Bytes input;
    if (i > 0) put(input, outputs[i - 1]);
    input.push_back(i + 1);
    outputs[i] = hmac(extracted, input);
  }
  return outputs;
}

}  // namespace

NoiseHandshake::NoiseHandshake(Side side, ByteView prologue, const Key& pre_shared_key,
                               const Key& ephemeral_secret)
    : side_(side), ephemeral_secret_(ephemeral_secret) {
  initialise_sodium();
  chaining_key_ = hash_ = sha256(bytes_of(protocol_name));
  mix_hash(prologue);
  mix_pre_shared_key(pre_shared_key);
}

// Each message mixes in a new key before its payload, so the nonce is always zero.

std::optional<Bytes> NoiseHandshake::write(ByteView payload) {
  Key ephemeral{};
  crypto_scalarmult_base(ephemeral.data(), ephemeral_secret_.data());
  mix_ephemeral(ephemeral);
  if (side_ == Side::responder && !mix_shared_secret()) return std::nullopt;

  Bytes ciphertext(payload.size() + tag_bytes);
  encrypt(cipher_key_, nonce_of(0), hash_, payload, ciphertext.data());
  mix_hash(ciphertext);

  Bytes message;
  put(message, ephemeral);
  append(message, ciphertext);
  return message;
}

std::optional<Bytes> NoiseHandshake::read(ByteView message) {
  if (message.size() < overhead_bytes) return std::nullopt;
  ByteReader reader(message);
  NoiseHandshake next = *this;
  next.peer_ephemeral_ = reader.get<Key>();
  next.mix_ephemeral(next.peer_ephemeral_);
  if (side_ == Side::initiator && !next.mix_shared_secret()) return std::nullopt;

  Bytes payload(message.size() - overhead_bytes);
  if (!decrypt(next.cipher_key_, nonce_of(0), next.hash_, reader.rest(), payload.data())) {
    return std::nullopt;
  }
  next.mix_hash(reader.rest());
  *this = next;
  return payload;
}

SessionKeys NoiseHandshake::split() const {
  const auto [from_initiator, from_responder] = hkdf<2>(chaining_key_, {});
  return side_ == Side::initiator ? SessionKeys{from_initiator, from_responder}
                                  : SessionKeys{from_responder, from_initiator};
}

void NoiseHandshake::mix_hash(ByteView data) {
  Bytes input;
  put(input, hash_);
  append(input, data);
  hash_ = sha256(input);
}

void NoiseHandshake::mix_key(ByteView material) {
  const auto [chaining_key, cipher_key] = hkdf<2>(chaining_key_, material);
  chaining_key_ = chaining_key;
  cipher_key_ = cipher_key;
}

void NoiseHandshake::mix_pre_shared_key(const Key& key) {
  const auto [chaining_key, to_hash, cipher_key] = hkdf<3>(chaining_key_, key);
  chaining_key_ = chaining_key;
  mix_hash(to_hash);
  cipher_key_ = cipher_key;
}

void NoiseHandshake::mix_ephemeral(const Key& public_key) {
  mix_hash(public_key);
  mix_key(public_key);
}

bool NoiseHandshake::mix_shared_secret() {
  Key shared{};
  if (crypto_scalarmult(shared.data(), ephemeral_secret_.data(), peer_ephemeral_.data()) != 0) {
    return false;
  }
  mix_key(shared);
  sodium_memzero(shared.data(), shared.size());
  sodium_memzero(ephemeral_secret_.data(), ephemeral_secret_.size());
  return true;
}

}  // namespace seamless::protocol
