#pragma once

#include <seamless/sim/types.hpp>

#include "values/record.hpp"

namespace seamless::lua {

template <>
const RecordType Record<sim::PlayerInput>::type;

/// It is read from such a record, from a table such as {right = true}, or from the buttons' bits.
template <>
struct Convert<sim::PlayerInput> : Record<sim::PlayerInput> {
  static sim::PlayerInput read(lua_State* lua, int index);
};

}  // namespace seamless::lua
