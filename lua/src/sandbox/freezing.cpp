#include "sandbox/freezing.hpp"

#include <bit>
#include <set>

#include <fmt/core.h>

#include "sandbox/key_order.hpp"
#include "sandbox/library.hpp"

namespace seamless::lua {
namespace {

constexpr std::size_t max_upvalues = 1000;
constexpr std::string_view no_state = "abilities keep no state but the player's fields";

/// Its address is the key under which a frozen table's metatable has the contents.
constexpr char frozen_contents = 0;

int refuse_change(lua_State* lua) {
  raise_error(lua, fmt::format("{}: '{}' is a global, or in a table that outlasts the tick",
                               no_state, push_as_text(lua, 2)));
}

int length_of_contents(lua_State* lua) {
  push_contents(lua, 1);
  lua_len(lua, -1);
  return 1;
}

/// The values that are still to be looked into, in a table on the stack.
class Frontier {
 public:
  explicit Frontier(lua_State* lua) : lua_(lua), list_(lua_gettop(lua) + 1) { lua_newtable(lua); }

  void add(int index) {
    const bool can_hold_state = lua_istable(lua_, index) || lua_isfunction(lua_, index);
    if (!can_hold_state || !seen_.insert(lua_topointer(lua_, index)).second) return;
    lua_pushvalue(lua_, index);
    lua_rawseti(lua_, list_, ++added_);
  }
  bool push_next() { return lua_rawgeti(lua_, list_, ++taken_) != LUA_TNIL; }

 private:
  lua_State* lua_;
  int list_;
  lua_Integer added_ = 0;
  lua_Integer taken_ = 0;
  std::set<const void*> seen_;
};

/// Moves the contents of the table on top of the stack behind a metatable.
void freeze_table(lua_State* lua, Frontier& frontier) {
  const int table = lua_gettop(lua);
  const int contents = table + 1;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    frontier.add(-2);
    frontier.add(-1);
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, contents);
    lua_pushvalue(lua, -1);
    lua_pushnil(lua);
    lua_rawset(lua, table);
  }
  lua_createtable(lua, 0, 4);
  lua_pushvalue(lua, contents);
  lua_setfield(lua, -2, "__index");
  lua_pushvalue(lua, contents);
  lua_rawsetp(lua, -2, &frozen_contents);
  lua_pushcfunction(lua, refuse_change);
  lua_setfield(lua, -2, "__newindex");
  lua_pushcfunction(lua, length_of_contents);
  lua_setfield(lua, -2, "__len");
  lua_setmetatable(lua, table);
  lua_pop(lua, 1);
}

/// Unlike `==`, it tells 1 from 1.0 and 0.0 from -0.0.
bool are_top_two_identical(lua_State* lua) {
  if (lua_isinteger(lua, -1) != lua_isinteger(lua, -2)) return false;
  const bool are_floats = lua_type(lua, -1) == LUA_TNUMBER && lua_type(lua, -2) == LUA_TNUMBER &&
                          lua_isinteger(lua, -1) == 0;
  if (!are_floats) return lua_rawequal(lua, -1, -2) != 0;
  return std::bit_cast<std::uint64_t>(lua_tonumber(lua, -1)) ==
         std::bit_cast<std::uint64_t>(lua_tonumber(lua, -2));
}

}  // namespace

FrozenState::FrozenState(lua_State* lua) {
  const int root = lua_gettop(lua);
  const int list = root + 1;
  lua_newtable(lua);
  Frontier frontier(lua);
  frontier.add(root);
  lua_pushglobaltable(lua);
  frontier.add(-1);
  std::set<void*> noted;
  for (; frontier.push_next(); lua_pop(lua, 1)) {
    charge(lua, 0);
    if (lua_istable(lua, -1)) {
      freeze_table(lua, frontier);
      continue;
    }
    for (int number = 1; lua_getupvalue(lua, -1, number) != nullptr; ++number, lua_pop(lua, 1)) {
      frontier.add(-1);
      const bool is_a_wrapped_function =
          lua_iscfunction(lua, -2) != 0 && lua_iscfunction(lua, -1) != 0;
      if (is_a_wrapped_function || !noted.insert(lua_upvalueid(lua, -2, number)).second) continue;
      upvalues_.push_back({number, lua_topointer(lua, -1)});
      const auto end = 2 * static_cast<lua_Integer>(upvalues_.size());
      lua_pushvalue(lua, -2);
      lua_rawseti(lua, list, end - 1);
      lua_pushvalue(lua, -1);
      lua_rawseti(lua, list, end);
    }
  }
  if (upvalues_.size() > max_upvalues) {
    raise_error(lua,
                "abilities.lua: its functions share over 1,000 locals: put constants in a table");
  }
  lua_settop(lua, list);
  list_.emplace(lua);
}

void FrozenState::check(lua_State* lua) const {
  list_->push(lua);
  const int list = lua_gettop(lua);
  // The order of the list does not repeat, so the first by name is the one to tell of.
  std::optional<std::string> changed;
  lua_Integer place = 0;
  for (const auto& [number, object] : upvalues_) {
    place += 2;
    lua_rawgeti(lua, list, place - 1);
    const char* name = lua_getupvalue(lua, -1, number);
    if (object == nullptr || object != lua_topointer(lua, -1)) {
      lua_rawgeti(lua, list, place);
      if (!are_top_two_identical(lua) && (!changed || name < *changed)) changed = name;
    }
    lua_settop(lua, list);
  }
  lua_pop(lua, 1);
  if (!changed) return;
  const std::string what = changed->empty() ? "an iterator" : "the local '" + *changed + "'";
  Sandbox::of(lua).fail(lua, lua, fmt::format("abilities.lua: {}: {} has changed", no_state, what));
}

void push_contents(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  const int top = lua_gettop(lua);
  if (lua_getmetatable(lua, index) != 0 && lua_rawgetp(lua, -1, &frozen_contents) == LUA_TTABLE) {
    return lua_remove(lua, -2);
  }
  lua_settop(lua, top);
  lua_pushvalue(lua, index);
}

}  // namespace seamless::lua
