// In place of libsodium's generator, which under Emscripten needs that toolchain's own JavaScript.
#include <sodium/randombytes.h>

#include "page.hpp"

void randombytes_stir() {}

void randombytes_buf(void* const buf, const size_t size) { seamless::page::fill_random(buf, size); }
