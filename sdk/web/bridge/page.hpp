// What the package's JavaScript gives this module, in src/engine/engine.ts.
#pragma once

#include <cstddef>
#include <cstdint>

#include <emscripten/em_macros.h>

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(name)))
/// Exports a function. Each instance of the module runs one game, so what it exports keeps its
/// state in globals.
#define TO_PAGE extern "C" EMSCRIPTEN_KEEPALIVE

namespace seamless::page {

FROM_PAGE("fillRandom") void fill_random(void* bytes, std::size_t size);
/// Whether there is a connection, and any ticket has come.
FROM_PAGE("mayJoin") bool may_join();
/// The room is now behind that web port, or behind a new one at the same address if it is empty.
FROM_PAGE("move") void move(const char* web);
/// Sends so many bytes of the outbox.
FROM_PAGE("send") void send(std::size_t size);
/// Returns the level's size, or 0. It copies the level too, if `capacity` is enough.
FROM_PAGE("loadLevel")
std::size_t load_level(const std::uint8_t* hash, std::uint8_t* bytes, std::size_t capacity);
FROM_PAGE("storeLevel")
void store_level(const std::uint8_t* hash, const std::uint8_t* bytes, std::size_t size);

}  // namespace seamless::page
