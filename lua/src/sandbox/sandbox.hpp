#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <lua.hpp>

#include <seamless/sim/random.hpp>

#include "sandbox/budget.hpp"
#include "sim/core/scripts.hpp"

namespace seamless::lua {

/// Rules may keep state. Abilities may not, and must be safe to run for a stranger.
enum class Dialect : std::uint8_t { rules, abilities };

/// One Lua state, with a library that can reach nothing outside and gives the same results
/// everywhere. The first error that no script catches, or any limit passed, ends it for good.
class Sandbox {
 public:
  /// `scripts` must outlive it.
  Sandbox(Dialect dialect, const Limits& limits, const sim::Scripts& scripts);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

  /// The only way in: runs `work(lua)`, in which Lua may raise errors. Throws ScriptError.
  template <typename Work>
  void enter(Work work) {
    enter(&work, [](void* erased, lua_State* lua) { (*static_cast<Work*>(erased))(lua); });
  }

  /// Whether a script has run since this was last asked, or is running.
  bool take_has_run() { return std::exchange(has_run_, false) || depth_ > 0; }

  // The rest of these are for use inside `enter`.

  /// As `lua_call`, in a coroutine. Returns false, with no results, if that has yielded.
  bool call(lua_State* lua, int arguments, int results = 0);
  /// Goes on with a coroutine that has yielded.
  void resume(lua_State* lua, lua_State* coroutine);
  /// Runs a script by its file's name, and pushes what it returns.
  void run_script(lua_State* lua, std::string_view name);
  /// Ends the sandbox, with the place that `where` has reached.
  [[noreturn]] void fail(lua_State* lua, lua_State* where, const std::string& problem);
  /// For the status of a call that a script has protected: only an ordinary error can be caught.
  void check_recoverable(lua_State* lua, int status);
  /// Frees the reference that `luaL_ref` gave. Needs no `enter`.
  void release(int reference) { luaL_unref(state_.get(), LUA_REGISTRYINDEX, reference); }

  Dialect dialect() const { return dialect_; }
  Budget& budget() { return budget_; }
  const sim::Scripts& scripts() const { return scripts_; }

  std::function<void(std::string_view line)> print = [](std::string_view) {};
  sim::Random* random = &own_random_;
  /// The names of the scripts that have been run.
  std::vector<std::string> loaded;
  /// Set once no more may be.
  bool is_sealed = false;

 private:
  using Work = void (*)(void* erased, lua_State* lua);

  void enter(void* erased, Work work);
  int run(lua_State* lua, lua_State* coroutine, int arguments, int& results);

  Dialect dialect_;
  const sim::Scripts& scripts_;
  sim::Random own_random_{0};
  Budget budget_;
  std::optional<std::string> failure_;
  int depth_ = 0;
  bool has_run_ = false;
  std::unique_ptr<lua_State, decltype(&lua_close)> state_;
};

/// Counts work that is done for a script, and ends the sandbox if that is too much.
void charge(lua_State* lua, std::int64_t instructions);

/// For a string that is on the stack.
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

/// The same for an argument of a library function, which may be a number.
inline std::string_view text_argument(lua_State* lua, int index) {
  luaL_checkstring(lua, index);
  return text_at(lua, index);
}

inline void push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

/// Raises an ordinary error, with the file and line of the script that made the call.
[[noreturn]] void raise_error(lua_State* lua, std::string_view problem);

/// Keeps a Lua value alive for C++. It must not outlive its sandbox.
class Reference {
 public:
  /// Pops the value.
  explicit Reference(lua_State* lua)
      : sandbox_(Sandbox::of(lua)), reference_(luaL_ref(lua, LUA_REGISTRYINDEX)) {}
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;
  ~Reference() { sandbox_.release(reference_); }

  void push(lua_State* lua) const { lua_rawgeti(lua, LUA_REGISTRYINDEX, reference_); }
  Sandbox& sandbox() const { return sandbox_; }

 private:
  Sandbox& sandbox_;
  int reference_;
};

}  // namespace seamless::lua
