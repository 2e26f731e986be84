#pragma once

#include <string>

#include "values/record.hpp"

namespace seamless::lua {

/// It has a script's precision, which is more than the world's.
struct Vector {
  double x = 0;
  double y = 0;
};
template <>
const RecordType Record<Vector>::type;

/// It is read as a `sim::Vec2` is, but need not be finite.
template <>
struct Convert<Vector> : Record<Vector> {
  static Vector read(lua_State* lua, int index);
};

std::string to_text(Vector vector);
/// To the metatable on top of the stack.
void add_vector_operators(lua_State* lua);
/// Sets the global `vec`.
void open_vectors(lua_State* lua);

}  // namespace seamless::lua
