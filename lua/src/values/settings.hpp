#pragma once

#include <seamless/sim/settings.hpp>

#include "values/record.hpp"

namespace seamless::lua {

template <>
const RecordType Record<sim::Settings>::type;
template <>
struct Convert<sim::Settings> : Record<sim::Settings> {};

/// As a plain table, for a script to change and hand back.
template <>
struct Convert<sim::PlayerSettings> {
  static void push(lua_State* lua, const sim::PlayerSettings& settings);
};

/// `base`, with the changes that the table at `index` has. Their ranges are left to the caller.
sim::PlayerSettings read_player_settings(lua_State* lua, int index,
                                         const sim::PlayerSettings& base);

}  // namespace seamless::lua
