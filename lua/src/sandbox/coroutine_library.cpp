#include "sandbox/library.hpp"
#include "sandbox/sandbox.hpp"

namespace seamless::lua {
namespace {

/// A yield unwinds the stack, and a new coroutine runs for a while before its first hook.
constexpr std::int64_t cost_of_a_switch = 250;

/// Its address is the registry's key for the set of coroutines that wait.
constexpr char waiting_coroutines = 0;

bool is_waiting(lua_State* lua, int coroutine) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &waiting_coroutines);
  lua_pushvalue(lua, coroutine);
  const bool found = lua_rawget(lua, -2) != LUA_TNIL;
  lua_pop(lua, 2);
  return found;
}

/// The stack has the coroutine and then its arguments, which become its results or its error.
bool switch_to(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTHREAD);
  lua_State* coroutine = lua_tothread(lua, 1);
  const int arguments = lua_gettop(lua) - 1;
  charge(lua, cost_of_a_switch + arguments);
  if (is_waiting(lua, 1)) raise_error(lua, "the coroutine is in room:wait, and goes on by itself");
  if (lua_checkstack(coroutine, arguments + 1) == 0) raise_error(lua, "too many arguments");
  lua_xmove(lua, coroutine, arguments);

  int results = 0;
  const int status = lua_resume(coroutine, lua, arguments, &results);
  const bool has_failed = status > LUA_YIELD;
  if (has_failed) {
    Sandbox::of(lua).check_recoverable(lua, status);
    results = 1;
  }
  if (lua_checkstack(lua, results + 1) == 0) {
    lua_pop(coroutine, results);
    raise_error(lua, "too many results");
  }
  lua_xmove(coroutine, lua, results);
  return !has_failed;
}

int resume_coroutine(lua_State* lua) {
  lua_pushboolean(lua, switch_to(lua) ? 1 : 0);
  lua_replace(lua, 1);
  return lua_gettop(lua);
}

int resume_wrapped(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  return switch_to(lua) ? lua_gettop(lua) - 1 : lua_error(lua);
}

/// Unlike Lua's own, it does not close a coroutine that has failed: no hook would fire meanwhile.
int wrap_coroutine(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  lua_State* coroutine = lua_newthread(lua);
  lua_pushvalue(lua, 1);
  lua_xmove(lua, coroutine, 1);
  lua_pushcclosure(lua, resume_wrapped, 1);
  return 1;
}

}  // namespace

void set_waiting(lua_State* lua, int coroutine, bool is_waiting) {
  coroutine = lua_absindex(lua, coroutine);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &waiting_coroutines);
  lua_pushvalue(lua, coroutine);
  is_waiting ? lua_pushboolean(lua, 1) : lua_pushnil(lua);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
}

void open_coroutines(lua_State* lua) {
  lua_newtable(lua);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &waiting_coroutines);
  LibraryBuilder coroutines(lua, luaopen_coroutine);
  coroutines.keep({"create", "isyieldable", "running", "status", "yield"});
  coroutines.add({{"resume", resume_coroutine}, {"wrap", wrap_coroutine}});
  coroutines.finish("coroutine");
}

}  // namespace seamless::lua
