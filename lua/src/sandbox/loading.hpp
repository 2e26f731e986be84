#pragma once

#include <string>
#include <string_view>

#include <lua.hpp>

namespace seamless::lua {

/// Pushes one of the sandbox's scripts as a function. It takes text alone, never bytecode.
void load_script(lua_State* lua, std::string_view name);

/// Sets the global `require`, which finds the sandbox's scripts and nothing else.
void open_require(lua_State* lua);

/// Lua's `^` calls the platform's `pow`, which rounds in its own way. So each `a ^ b` in a script
/// becomes `a ^true^ b`, which binds just as tightly, and the metatable of booleans does the sum.
std::string with_portable_powers(std::string_view source);

}  // namespace seamless::lua
