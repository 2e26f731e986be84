// What stands in for parts of libsodium.
#include <array>
#include <cstdlib>

#include <sodium/crypto_scalarmult.h>
#include <sodium/randombytes.h>

#include "page.hpp"

// Its own generator needs Emscripten's JavaScript.
void randombytes_stir() {}
void randombytes_buf(void* const buf, const size_t size) { seamless::page::fill_random(buf, size); }

// Its short cut to a public key has a table of 30 KB that does not compress. X25519's definition
// gives the same key, once for each handshake. The linker's --wrap sends both calls here.
extern "C" int __wrap_crypto_scalarmult_base(unsigned char* key, const unsigned char* secret) {
  static constexpr std::array<unsigned char, crypto_scalarmult_BYTES> base_point{9};
  return crypto_scalarmult(key, secret, base_point.data());
}
extern "C" void __wrap_ge25519_scalarmult_base(void* /*point*/, const unsigned char* /*scalar*/) {
  std::abort();
}
