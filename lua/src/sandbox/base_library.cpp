#include <cmath>
#include <string>

#include "sandbox/key_order.hpp"
#include "sandbox/library.hpp"
#include "sandbox/sandbox.hpp"

namespace seamless::lua {
namespace {

int to_string(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_as_text(lua, 1);
  return 1;
}

int to_number(lua_State* lua) {
  if (lua_type(lua, 1) == LUA_TSTRING) charge(lua, lua_rawlen(lua, 1));
  return call_wrapped(lua);
}

int print_line(lua_State* lua) {
  std::string line;
  for (int index = 1, count = lua_gettop(lua); index <= count; ++index) {
    const std::string_view text = push_as_text(lua, index);
    charge(lua, 20 + text.size() / bytes_per_instruction);
    line.append(index > 1 ? "\t" : "").append(text);
    lua_pop(lua, 1);
  }
  Sandbox::of(lua).print(line);
  return 0;
}

/// The stack has the handler or nil, then true, and then the results or the error.
int end_protected_call(lua_State* lua, int status, lua_KContext /*context*/) {
  if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(lua) - 1;
  Sandbox::of(lua).check_recoverable(lua, status);
  // Lua itself would run a handler where the error arose, which may be where no hook can fire.
  if (lua_isfunction(lua, 1)) {
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
  }
  lua_pushboolean(lua, 0);
  lua_insert(lua, -2);
  return 2;
}

/// The stack has the handler or nil, the function and its arguments.
int call_protected(lua_State* lua) {
  lua_pushboolean(lua, 1);
  lua_insert(lua, 2);
  const int status = lua_pcallk(lua, lua_gettop(lua) - 3, LUA_MULTRET, 0, 0, end_protected_call);
  return end_protected_call(lua, status, 0);
}

int call_without_handler(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushnil(lua);
  lua_insert(lua, 1);
  return call_protected(lua);
}

int call_with_handler(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 1);
  lua_copy(lua, 2, 1);
  lua_replace(lua, 2);
  return call_protected(lua);
}

/// The first two would show when the collector runs. `__close` can run where no hook fires, and `^`
/// is taken.
int set_metatable(lua_State* lua) {
  for (const char* name : {"__gc", "__mode", "__close", "__pow"}) {
    if (!lua_istable(lua, 2)) break;
    lua_pushstring(lua, name);
    if (lua_rawget(lua, 2) != LUA_TNIL) {
      raise_error(lua, std::string("a game's metatables cannot have ") + name);
    }
    lua_pop(lua, 1);
  }
  return call_wrapped(lua);
}

}  // namespace

std::string_view push_as_text(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
    lua_pop(lua, 1);
    luaL_tolstring(lua, index, nullptr);
  } else if (type == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) {
    lua_pushliteral(lua, "nan");  // Its sign depends on the processor.
  } else if (type > LUA_TSTRING) {
    lua_pushstring(lua, lua_typename(lua, type));
  } else {
    luaL_tolstring(lua, index, nullptr);
  }
  return text_at(lua, -1);
}

void open_base(lua_State* lua) {
  LibraryBuilder base(lua, luaopen_base);
  base.keep({"_VERSION", "assert", "error", "ipairs", "select", "type"});
  base.wrap(to_number, {"tonumber"});
  base.add({{"next", next_in_order},
            {"pairs", pairs_in_order},
            {"pcall", call_without_handler},
            {"print", print_line},
            {"tostring", to_string},
            {"xpcall", call_with_handler}});
  if (Sandbox::of(lua).dialect() == Dialect::rules) {
    base.keep({"getmetatable", "rawequal", "rawget", "rawlen", "rawset"});
    base.wrap(set_metatable, {"setmetatable"});
  }
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "_G");
  base.finish(nullptr);
}

}  // namespace seamless::lua
