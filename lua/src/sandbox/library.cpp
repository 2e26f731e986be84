#include "sandbox/library.hpp"

#include "sandbox/loading.hpp"
#include "sandbox/sandbox.hpp"

namespace seamless::lua {

void open_library(lua_State* lua) {
  open_base(lua);
  open_require(lua);
  open_math(lua);
  open_strings(lua);
  open_tables(lua);
  if (Sandbox::of(lua).dialect() == Dialect::rules) open_coroutines(lua);
}

LibraryBuilder::LibraryBuilder(lua_State* lua, lua_CFunction open_stock) : lua_(lua) {
  lua_pushcfunction(lua, open_stock);
  lua_call(lua, 0, 1);
  lua_newtable(lua);
}

void LibraryBuilder::keep(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    lua_getfield(lua_, -2, name);
    lua_setfield(lua_, -2, name);
  }
}

void LibraryBuilder::wrap(lua_CFunction wrapper, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    lua_getfield(lua_, -2, name);
    lua_pushcclosure(lua_, wrapper, 1);
    lua_setfield(lua_, -2, name);
  }
}

void LibraryBuilder::add(std::initializer_list<luaL_Reg> functions) {
  for (const luaL_Reg& function : functions) {
    lua_pushcfunction(lua_, function.func);
    lua_setfield(lua_, -2, function.name);
  }
}

void LibraryBuilder::finish(const char* name) {
  if (name != nullptr) {
    lua_setglobal(lua_, name);
  } else {
    lua_rawseti(lua_, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
  }
  lua_pop(lua_, 1);
}

}  // namespace seamless::lua
