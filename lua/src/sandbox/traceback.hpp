// The words of an error. They are part of a replay, so none depends on an address. Nothing here
// allocates in Lua, which may have no memory left.
#pragma once

#include <string>

#include <lua.hpp>

namespace seamless::lua {

/// "FILE:LINE: " of the innermost script that is running, or nothing.
std::string place_of(lua_State* lua);

/// For the error on top of the stack.
std::string error_text(lua_State* lua);

/// `problem`, after its place if it names none, and then a line for each call that led there.
std::string with_traceback(lua_State* lua, const std::string& problem);

}  // namespace seamless::lua
