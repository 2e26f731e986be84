#include <algorithm>
#include <numeric>
#include <vector>

#include "sandbox/library.hpp"
#include "sandbox/sandbox.hpp"

namespace seamless::lua {
namespace {

/// For a loop from `first` to `last`, which may be any two integers.
void charge_range(lua_State* lua, lua_Integer first, lua_Integer last) {
  constexpr double most = 1e15;
  const double count = static_cast<double>(last) - static_cast<double>(first) + 1;
  // A double is too coarse for a short range of huge numbers, but then the error is small too.
  charge(lua, static_cast<std::int64_t>(std::clamp(count, 0.0, most)));
}

lua_Integer length_of_list(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  return luaL_len(lua, 1);
}

int insert_element(lua_State* lua) {
  const bool shifts = lua_gettop(lua) == 3;
  if (shifts) charge_range(lua, luaL_checkinteger(lua, 2), length_of_list(lua));
  return call_wrapped(lua);
}

int remove_element(lua_State* lua) {
  if (!lua_isnoneornil(lua, 2)) charge_range(lua, luaL_checkinteger(lua, 2), length_of_list(lua));
  return call_wrapped(lua);
}

/// For a function whose arguments from `first` on are a range, by default the whole list.
template <int first>
int over_a_range(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  charge_range(lua, luaL_optinteger(lua, first, 1), luaL_optinteger(lua, first + 1, length));
  return call_wrapped(lua);
}

constexpr int comparison = 2;
constexpr int unsorted = 3;

bool comes_before(lua_State* lua, int one, int other) {
  const bool has_function = !lua_isnil(lua, comparison);
  if (has_function) lua_pushvalue(lua, comparison);
  const int one_type = lua_rawgeti(lua, unsorted, one);
  const int other_type = lua_rawgeti(lua, unsorted, other);
  bool is_less = false;
  if (has_function) {
    lua_call(lua, 2, 1);
    is_less = lua_toboolean(lua, -1) != 0;
  } else if (one_type == LUA_TSTRING && other_type == LUA_TSTRING) {
    is_less = text_at(lua, -2) < text_at(lua, -1);
  } else {
    is_less = lua_compare(lua, -2, -1, LUA_OPLT) != 0;
  }
  lua_settop(lua, unsorted);
  charge(lua, 6);
  return is_less;
}

/// A merge sort, so equal elements keep their order. Lua's own takes its pivots from the clock, and
/// the C++ libraries differ in what they make of a comparison that contradicts itself.
int sort_list(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  if (!lua_isnoneornil(lua, comparison)) luaL_checktype(lua, comparison, LUA_TFUNCTION);
  charge_range(lua, 1, length);
  const int count = static_cast<int>(std::max<lua_Integer>(length, 0));
  lua_settop(lua, comparison);
  lua_createtable(lua, count, 0);
  for (int place = 1; place <= count; ++place) {
    lua_geti(lua, 1, place);
    lua_rawseti(lua, unsorted, place);
  }

  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 1);
  std::vector<int> merged(count);
  for (int run = 1; run < count; run *= 2, order.swap(merged)) {
    for (int start = 0; start < count; start += 2 * run) {
      const int middle = std::min(start + run, count);
      const int end = std::min(middle + run, count);
      for (int left = start, right = middle, out = start; out < end; ++out) {
        const bool takes_right =
            left == middle || (right < end && comes_before(lua, order[right], order[left]));
        merged[out] = order[takes_right ? right++ : left++];
      }
    }
  }
  for (int place = 1; place <= count; ++place) {
    lua_rawgeti(lua, unsorted, order[place - 1]);
    lua_seti(lua, 1, place);
  }
  return 0;
}

}  // namespace

void open_tables(lua_State* lua) {
  LibraryBuilder tables(lua, luaopen_table);
  tables.keep({"pack"});
  tables.wrap(insert_element, {"insert"});
  tables.wrap(remove_element, {"remove"});
  tables.wrap(over_a_range<2>, {"move", "unpack"});
  tables.wrap(over_a_range<3>, {"concat"});
  tables.add({{"sort", sort_list}});
  tables.finish("table");
}

}  // namespace seamless::lua
