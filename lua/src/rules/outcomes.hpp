// What happens in a match, and how it ends.
#pragma once

#include <seamless/sim/level.hpp>
#include <seamless/sim/types.hpp>

#include "values/record.hpp"

namespace seamless::lua {

struct EventView {
  sim::Event event;
  const sim::Level* level = nullptr;
};
template <>
const RecordType Record<EventView>::type;
template <>
struct Convert<EventView> : Record<EventView> {};

/// A standing that has no place takes its place in the list.
template <>
struct Convert<sim::Result> {
  static sim::Result read(lua_State* lua, int index);
  static void push(lua_State* lua, const sim::Result& result);
};

}  // namespace seamless::lua
