// Lua's standard library, less all that reaches outside, runs without limit or fails to repeat.
#pragma once

#include <initializer_list>
#include <string_view>

#include <lua.hpp>

namespace seamless::lua {

void open_library(lua_State* lua);

// Its parts. Each sets globals.
void open_base(lua_State* lua);
void open_coroutines(lua_State* lua);
void open_math(lua_State* lua);
void open_strings(lua_State* lua);
void open_tables(lua_State* lua);

/// Sets `find`, `match`, `gmatch` and `gsub` in the table on top of the stack.
void add_patterns(lua_State* lua);

/// As `math.random`.
int random_number(lua_State* lua);

/// As `tostring`, which shows no address.
std::string_view push_as_text(lua_State* lua, int index);

/// Marks a coroutine that only its sandbox may resume.
void set_waiting(lua_State* lua, int coroutine, bool is_waiting);

/// Builds one of the library's tables from the stock one, which it keeps on the stack meanwhile.
class LibraryBuilder {
 public:
  LibraryBuilder(lua_State* lua, lua_CFunction open_stock);

  /// Takes these as they are.
  void keep(std::initializer_list<const char*> names);
  /// Puts `wrapper` round each, which may `call_wrapped`.
  void wrap(lua_CFunction wrapper, std::initializer_list<const char*> names);
  void add(std::initializer_list<luaL_Reg> functions);
  /// With no name, its table becomes that of the globals.
  void finish(const char* name);

 private:
  lua_State* lua_;
};

inline int call_wrapped(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

}  // namespace seamless::lua
