#include "values/callbacks.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "sandbox/key_order.hpp"
#include "sim/core/spelling.hpp"

namespace seamless::lua {
namespace {

/// "FILE:LINE" if the value on top of the stack is a function in Lua, and else `file`.
std::string place_of_top(lua_State* lua, std::string_view file) {
  if (!lua_isfunction(lua, -1) || lua_iscfunction(lua, -1) != 0) return std::string(file);
  lua_Debug function{};
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">S", &function);
  return fmt::format("{}:{}", function.short_src, function.linedefined);
}

bool looks_like_a_callback(std::string_view key) {
  const bool starts_with_on = key.size() > 2 && (key.starts_with("on") || key.starts_with("On"));
  return starts_with_on && (key[2] == '_' || (key[2] >= 'A' && key[2] <= 'Z'));
}

/// What is wrong with the value on top of the stack under that key, if anything.
std::string fault_of(lua_State* lua, const std::string& key, const TableType& type) {
  if (std::ranges::count(type.keys, key) == 0) {
    const auto is_meant = [&](const std::string& known) { return sim::is_slip_for(key, known); };
    if (!looks_like_a_callback(key) && std::ranges::none_of(type.keys, is_meant)) return {};
    return fmt::format("there is no callback '{:.64}'{}", key, sim::suggestion(key, type.keys));
  }
  if (!looks_like_a_callback(key)) return {};
  if (!lua_isfunction(lua, -1)) return key + " must be a function";
  const char* first_parameter = lua_getlocal(lua, nullptr, 1);
  if (first_parameter == nullptr || std::string_view(first_parameter) != "self") return {};
  return fmt::format("define {} with a dot, not a colon", key);
}

}  // namespace

void check_callbacks(lua_State* lua, std::string_view file, const TableType& type) {
  if (!lua_istable(lua, -1)) {
    throw std::invalid_argument(
        fmt::format("{}: it must end by returning its table of callbacks", file));
  }
  const int table = lua_gettop(lua);
  for (lua_Integer place = 1, count = push_keys(lua, table); place <= count; ++place) {
    if (lua_rawgeti(lua, table + 1, place) == LUA_TSTRING) {
      const std::string key(text_at(lua, -1));
      charge(lua, 10 * static_cast<std::int64_t>(type.keys.size()));
      lua_gettable(lua, table);
      if (const std::string fault = fault_of(lua, key, type); !fault.empty()) {
        throw std::invalid_argument(fmt::format("{}: {}", place_of_top(lua, file), fault));
      }
    }
    lua_pop(lua, 1);
  }
  lua_settop(lua, table);
}

}  // namespace seamless::lua
