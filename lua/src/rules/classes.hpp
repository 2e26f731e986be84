#pragma once

#include <vector>

#include <seamless/sim/things.hpp>

#include "values/convert.hpp"

namespace seamless::lua {

/// From a table of classes by name. They come out in the order of their names, and so do fields.
std::vector<sim::ThingClass> read_classes(lua_State* lua, int index);

/// As a table that `read_classes` would take, with its `name` too.
template <>
struct Convert<sim::ThingClass> {
  static void push(lua_State* lua, const sim::ThingClass& kind);
};

}  // namespace seamless::lua
