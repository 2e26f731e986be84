// Keeps a script from remembering anything. Lua has two places for that: tables and upvalues.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/sandbox.hpp"

namespace seamless::lua {

class FrozenState {
 public:
  /// Makes every table read-only that can be reached from the globals or from the value on top of
  /// the stack, and notes every upvalue. The script must have no way to a metatable.
  explicit FrozenState(lua_State* lua);

  /// Ends the sandbox if an upvalue has changed.
  void check(lua_State* lua) const;

 private:
  struct Upvalue {
    int number = 0;
    /// Null unless it holds an object.
    const void* object = nullptr;
  };

  /// The list has the function and the value of each.
  std::vector<Upvalue> upvalues_;
  std::optional<Reference> list_;
};

/// Pushes the table that has the keys of the one at `index`: itself, unless it is frozen.
void push_contents(lua_State* lua, int index);

}  // namespace seamless::lua
