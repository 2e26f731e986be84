#include "sandbox/sandbox.hpp"

#include <cstdlib>
#include <new>

#include "sandbox/library.hpp"
#include "sandbox/loading.hpp"
#include "sandbox/traceback.hpp"

namespace seamless::lua {
namespace {

/// Few enough that even the slowest cannot keep the stopwatch from being read for long.
constexpr int instructions_per_hook = 32;
/// A callback may cause another, as `add_bot` does `on_join`.
constexpr int max_depth = 8;
/// The collector starts once memory has grown to this percentage. Lua's default is 200.
constexpr int collector_pause = 150;

/// Its address is the registry's key for a coroutine that has returned, and can be used again.
constexpr char spare_coroutine = 0;

void on_hook(lua_State* lua, lua_Debug* /*where*/) { charge(lua, instructions_per_hook); }

}  // namespace

Sandbox::Sandbox(Dialect dialect, const Limits& limits, const sim::Scripts& scripts)
    : dialect_(dialect),
      scripts_(scripts),
      budget_(limits),
      state_(lua_newstate(Budget::allocate, &budget_), lua_close) {
  if (!state_) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(state_.get())) = this;
  lua_gc(state_.get(), LUA_GCINC, collector_pause, 0, 0);
  lua_sethook(state_.get(), on_hook, LUA_MASKCOUNT, instructions_per_hook);
  enter(open_library);
}

void Sandbox::enter(void* erased, Work work) {
  if (depth_ == max_depth && !failure_) failure_ = "callbacks cause each other without end";
  if (failure_) throw ScriptError(*failure_);
  struct Job {
    void* erased;
    Work work;
  } job{erased, work};

  lua_State* lua = state_.get();
  const int top = lua_gettop(lua);
  lua_pushcfunction(lua, [](lua_State* inner) {
    const Job& given = *static_cast<Job*>(lua_touserdata(inner, 1));
    lua_pop(inner, 1);
    try {
      given.work(given.erased, inner);
    } catch (const std::exception& error) {
      of(inner).fail(inner, inner, error.what());
    }
    return 0;
  });
  lua_pushlightuserdata(lua, &job);
  if (depth_++ == 0) budget_.stopwatch().start();
  const int status = lua_pcall(lua, 1, 0, 0);
  if (--depth_ == 0) budget_.stopwatch().stop();
  if (status != LUA_OK && !failure_) {
    failure_ = status == LUA_ERRMEM ? budget_.refusal() : error_text(lua);
  }
  lua_settop(lua, top);
  if (failure_) throw ScriptError(*failure_);
}

int Sandbox::run(lua_State* lua, lua_State* coroutine, int arguments, int& results) {
  const int status = lua_resume(coroutine, lua, arguments, &results);
  has_run_ = true;
  if (status == LUA_ERRMEM) fail(lua, coroutine, budget_.refusal());
  if (status > LUA_YIELD) fail(lua, coroutine, error_text(coroutine));
  return status;
}

bool Sandbox::call(lua_State* lua, int arguments, int results) {
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &spare_coroutine) != LUA_TTHREAD) {
    lua_pop(lua, 1);
    lua_newthread(lua);
  }
  lua_pushboolean(lua, 0);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &spare_coroutine);
  lua_State* coroutine = lua_tothread(lua, -1);
  const int place = lua_gettop(lua) - arguments - 1;
  lua_insert(lua, place);
  lua_xmove(lua, coroutine, arguments + 1);

  int given = 0;
  const bool has_returned = run(lua, coroutine, arguments, given) == LUA_OK;
  if (!has_returned) {
    lua_pop(coroutine, given);
    lua_pop(lua, 1);
    return false;
  }
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &spare_coroutine);
  lua_settop(coroutine, results);
  lua_xmove(coroutine, lua, results);
  return true;
}

void Sandbox::resume(lua_State* lua, lua_State* coroutine) {
  int results = 0;
  run(lua, coroutine, 0, results);
  lua_pop(coroutine, results);
}

void Sandbox::run_script(lua_State* lua, std::string_view name) {
  load_script(lua, name);
  if (!call(lua, 0, 1)) fail(lua, lua, std::string(name) + " yields before it has returned");
}

void Sandbox::fail(lua_State* lua, lua_State* where, const std::string& problem) {
  if (!failure_) failure_ = with_traceback(where, problem);
  // Whatever is on the stack will do for an error, and there may be no memory for another.
  if (lua_gettop(lua) == 0) lua_pushnil(lua);
  lua_error(lua);
  std::abort();
}

void Sandbox::check_recoverable(lua_State* lua, int status) {
  if (failure_ || status == LUA_ERRMEM) fail(lua, lua, budget_.refusal());
  // Unwinding the stack is slow.
  constexpr std::int64_t cost_of_an_error = 500;
  if (status != LUA_OK) charge(lua, cost_of_an_error);
}

void charge(lua_State* lua, std::int64_t instructions) {
  Sandbox& sandbox = Sandbox::of(lua);
  if (!sandbox.budget().spend(instructions)) sandbox.fail(lua, lua, sandbox.budget().overrun());
}

void raise_error(lua_State* lua, std::string_view problem) {
  push_text(lua, place_of(lua) + std::string(problem));
  lua_error(lua);
  std::abort();
}

}  // namespace seamless::lua
