#pragma once

#include <seamless/sim/rules.hpp>

#include "sim/rules/timers.hpp"
#include "values/record.hpp"

namespace seamless::lua {

struct RoomView {
  sim::Room* room = nullptr;
  const sim::Mode* mode = nullptr;
  /// The coroutines in `room:wait`. Unlike the room's own timers, they outlast a level. Null in a
  /// test, which cannot wait.
  sim::Timers* waits = nullptr;
};
template <>
const RecordType Record<RoomView>::type;
template <>
struct Convert<RoomView> : Record<RoomView> {};

template <>
struct Convert<sim::Room> {
  static sim::Room& read(lua_State* lua, int index) {
    return *lua::read<RoomView>(lua, index).room;
  }
};

/// The methods that concern time, which are in a file of their own.
std::vector<Member> timing_methods();

}  // namespace seamless::lua
