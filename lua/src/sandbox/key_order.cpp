#include "sandbox/key_order.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "sandbox/freezing.hpp"
#include "sandbox/sandbox.hpp"

namespace seamless::lua {
namespace {

constexpr std::int64_t cost_of_a_sorted_key = 8;
constexpr std::int64_t cost_of_a_scanned_key = 2;

/// What a key is sorted by. Its text lasts while its table holds the key.
struct Rank {
  enum class Kind : std::uint8_t { number, text, flag, object };

  Kind kind = Kind::number;
  double number = 0;
  /// Tells apart integers that are too large for a double, and flags and objects.
  lua_Integer whole = 0;
  std::string_view text;

  bool operator<(const Rank& other) const {
    return std::tie(kind, number, whole, text) <
           std::tie(other.kind, other.number, other.whole, other.text);
  }
};

std::uint64_t serial_at(lua_State* lua, int index) {
  if (lua_isthread(lua, index)) {
    return Budget::serial_of(lua_getextraspace(lua_tothread(lua, index)));
  }
  if (lua_isuserdata(lua, index) != 0) {
    return static_cast<const UserdataHeader*>(lua_touserdata(lua, index))->serial;
  }
  if (lua_iscfunction(lua, index) != 0) {
    raise_error(lua, "a table cannot be walked while a built-in function is one of its keys");
  }
  return Budget::serial_of(lua_topointer(lua, index));
}

Rank rank_at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
      return {Rank::Kind::number, lua_tonumber(lua, index), lua_tointeger(lua, index)};
    case LUA_TSTRING:
      return {.kind = Rank::Kind::text, .text = text_at(lua, index)};
    case LUA_TBOOLEAN:
      return {.kind = Rank::Kind::flag, .whole = lua_toboolean(lua, index)};
    default:
      return {.kind = Rank::Kind::object, .whole = static_cast<lua_Integer>(serial_at(lua, index))};
  }
}

/// Its upvalues are the table, its keys as they were, and how many of those have been given.
int give_next_pair(lua_State* lua) {
  lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3));
  while (lua_rawgeti(lua, lua_upvalueindex(2), ++place) != LUA_TNIL) {
    lua_pushinteger(lua, place);
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(lua, 2);
  }
  return 1;
}

}  // namespace

lua_Integer push_keys(lua_State* lua, int index) {
  push_contents(lua, index);
  const int table = lua_gettop(lua);
  const int found = table + 1;
  lua_newtable(lua);
  std::vector<std::pair<Rank, lua_Integer>> ranks;
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    ranks.emplace_back(rank_at(lua, -2), ranks.size() + 1);
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, found, ranks.back().second);
  }
  const auto count = static_cast<lua_Integer>(ranks.size());
  charge(lua, (count + 1) * cost_of_a_sorted_key);
  std::sort(ranks.begin(), ranks.end(),
            [](const auto& one, const auto& other) { return one.first < other.first; });
  lua_createtable(lua, static_cast<int>(count), 0);
  for (lua_Integer place = 0; place < count; ++place) {
    lua_rawgeti(lua, found, ranks[place].second);
    lua_rawseti(lua, -2, place + 1);
  }
  lua_replace(lua, table);
  lua_pop(lua, 1);
  return count;
}

int pairs_in_order(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  push_contents(lua, 1);
  push_keys(lua, 1);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, give_next_pair, 3);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

int next_in_order(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  const std::optional<Rank> last =
      lua_isnil(lua, 2) ? std::nullopt : std::optional(rank_at(lua, 2));
  constexpr int table = 3;
  constexpr int best_key = 4;
  push_contents(lua, 1);
  lua_pushnil(lua);
  std::optional<Rank> best;
  std::int64_t count = 1;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; ++count) {
    lua_pop(lua, 1);
    const Rank rank = rank_at(lua, -1);
    if ((last && !(*last < rank)) || (best && *best < rank)) continue;
    best = rank;
    lua_copy(lua, -1, best_key);
  }
  charge(lua, count * cost_of_a_scanned_key);
  if (!best) return 1;
  lua_pushvalue(lua, best_key);
  lua_rawget(lua, table);
  return 2;
}

}  // namespace seamless::lua
