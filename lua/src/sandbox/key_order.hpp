// Lua walks a table by its keys' hashes, which differ from process to process. These walk it by the
// keys themselves: numbers upwards, then strings by their bytes, then false and true, and then all
// else in the order that it was made.
#pragma once

#include <cstdint>

#include <lua.hpp>

namespace seamless::lua {

/// Every userdata starts with this.
struct UserdataHeader {
  std::uint64_t serial = 0;
};

int pairs_in_order(lua_State* lua);
/// It reads the whole table for each key.
int next_in_order(lua_State* lua);

/// Pushes a list of the keys of the table at `index`, and returns how many there are.
lua_Integer push_keys(lua_State* lua, int index);

}  // namespace seamless::lua
