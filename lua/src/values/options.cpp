#include "values/options.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "sandbox/freezing.hpp"
#include "sandbox/key_order.hpp"
#include "sim/core/spelling.hpp"

namespace seamless::lua {
namespace {

bool has_only(lua_State* lua, int index, const std::vector<std::string>& keys) {
  const int top = lua_gettop(lua);
  push_contents(lua, index);
  bool is_known = true;
  for (lua_pushnil(lua); is_known && lua_next(lua, top + 1) != 0; lua_pop(lua, 1)) {
    is_known = lua_type(lua, -2) == LUA_TSTRING && std::ranges::count(keys, text_at(lua, -2)) > 0;
  }
  lua_settop(lua, top);
  return is_known;
}

}  // namespace

TableType::TableType(std::string_view type_name, std::vector<std::string> type_keys)
    : name(type_name), keys(std::move(type_keys)) {
  all().push_back(this);
}

std::vector<const TableType*>& TableType::all() {
  static std::vector<const TableType*> types;
  return types;
}

Options::Options(lua_State* lua, int index, const TableType& type)
    : lua_(lua), table_(lua_absindex(lua, index)) {
  if (!lua_istable(lua, index)) refuse_value(lua, index, "a table");
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  charge(lua, 4 * static_cast<std::int64_t>(type.keys.size()));
  if (has_only(lua, table_, type.keys)) return;
  for (const std::string& key : read_names(lua, table_)) {
    if (std::ranges::count(type.keys, key) > 0) continue;
    throw std::invalid_argument(
        fmt::format("{} has no '{:.64}'{}", type.name, key, sim::suggestion(key, type.keys)));
  }
}

std::vector<std::string> read_names(lua_State* lua, int index) {
  if (!lua_istable(lua, index)) refuse_value(lua, index, "a table");
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  std::vector<std::string> names(push_keys(lua, index));
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (lua_rawgeti(lua, -1, static_cast<lua_Integer>(place) + 1) != LUA_TSTRING) {
      throw std::invalid_argument("expected a table of names, as in {name = value}, not a list");
    }
    names[place] = text_at(lua, -1);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  return names;
}

}  // namespace seamless::lua
