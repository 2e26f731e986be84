#include <cmath>
#include <utility>

#include "sandbox/library.hpp"
#include "sandbox/portable_math.hpp"
#include "sandbox/sandbox.hpp"

namespace seamless::lua {
namespace {

int give_number(lua_State* lua, double number) {
  charge(lua, 8);
  lua_pushnumber(lua, number);
  return 1;
}

template <double (*function)(double)>
int of_one_number(lua_State* lua) {
  return give_number(lua, function(luaL_checknumber(lua, 1)));
}

double tangent(double angle) { return portable::sin(angle) / portable::cos(angle); }
double other_side(double side) { return std::sqrt((1 - side) * (1 + side)); }
double arc_sine(double sine) { return portable::atan2(sine, other_side(sine)); }
double arc_cosine(double cosine) { return portable::atan2(other_side(cosine), cosine); }

int arc_tangent(lua_State* lua) {
  return give_number(lua, portable::atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

int logarithm(lua_State* lua) {
  const double number = luaL_checknumber(lua, 1);
  if (lua_isnoneornil(lua, 2)) return give_number(lua, portable::log(number));
  const double base = luaL_checknumber(lua, 2);
  if (base == 10) return give_number(lua, portable::log10(number));
  return give_number(lua, portable::log2(number) / portable::log2(base));
}

int refuse_seed(lua_State* lua) {
  raise_error(lua, "each match has its own seed already: leave math.randomseed out");
}

/// For `a ^true^ b`, as loading.hpp describes. Lua first asks for `true ^ b`, and straight after it
/// for `a ^ true`.
int raise_to_power(lua_State* lua) {
  thread_local double power = 0;
  const bool is_first_half = lua_isboolean(lua, 1) && !lua_isboolean(lua, 2);
  const int operand = is_first_half ? 2 : 1;
  if (lua_isnumber(lua, operand) == 0) {
    raise_error(lua, std::string("^ needs numbers, and not a ") + luaL_typename(lua, operand));
  }
  if (!is_first_half) return give_number(lua, portable::pow(lua_tonumber(lua, 1), power));
  power = lua_tonumber(lua, 2);
  lua_pushboolean(lua, 1);
  return 1;
}

}  // namespace

int random_number(lua_State* lua) {
  sim::Random& random = *Sandbox::of(lua).random;
  if (lua_gettop(lua) == 0) {
    lua_pushnumber(lua, random.between(0, 1));
    return 1;
  }
  const bool has_low = lua_gettop(lua) > 1;
  const lua_Integer low = has_low ? luaL_checkinteger(lua, 1) : 1;
  const lua_Integer high = luaL_checkinteger(lua, has_low ? 2 : 1);
  luaL_argcheck(lua, low <= high, has_low ? 2 : 1, "the interval is empty");
  // The count is 0 for the whole range of integers.
  const std::uint64_t count = static_cast<std::uint64_t>(high) - low + 1;
  const std::uint64_t bits = random.next();
  lua_pushinteger(lua, static_cast<lua_Integer>((count != 0 ? bits % count : bits) + low));
  return 1;
}

void open_math(lua_State* lua) {
  LibraryBuilder math(lua, luaopen_math);
  math.keep({"abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min",
             "mininteger", "modf", "pi", "rad", "sqrt", "tointeger", "type", "ult"});
  math.add({{"acos", of_one_number<arc_cosine>},
            {"asin", of_one_number<arc_sine>},
            {"atan", arc_tangent},
            {"cos", of_one_number<portable::cos>},
            {"exp", of_one_number<portable::exp>},
            {"log", logarithm},
            {"random", random_number},
            {"randomseed", refuse_seed},
            {"sin", of_one_number<portable::sin>},
            {"tan", of_one_number<tangent>}});
  math.finish("math");

  lua_pushboolean(lua, 1);
  lua_createtable(lua, 0, 2);
  lua_pushcfunction(lua, raise_to_power);
  lua_setfield(lua, -2, "__pow");
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

}  // namespace seamless::lua
