#include <algorithm>
#include <cmath>

#include "sandbox/library.hpp"
#include "sandbox/sandbox.hpp"

namespace seamless::lua {
namespace {

/// For a function that may read every byte of its arguments.
int reading_all(lua_State* lua) {
  std::size_t bytes = 0;
  for (int index = lua_gettop(lua); index > 0; --index) {
    bytes += lua_type(lua, index) == LUA_TSTRING ? lua_rawlen(lua, index) : bytes_per_instruction;
  }
  charge(lua, bytes / 4);
  return call_wrapped(lua);
}

/// For one whose work is as long as the list that it returns.
int listing(lua_State* lua) {
  const int results = call_wrapped(lua);
  charge(lua, results);
  return results;
}

int repeat_text(lua_State* lua) {
  charge(lua, luaL_checkinteger(lua, 2) / 4);
  return call_wrapped(lua);
}

int format_text(lua_State* lua) {
  const std::string_view format = text_argument(lua, 1);
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = std::min(format.find_first_not_of("-+ #.0123456789", at + 1), format.size());
    if (format.substr(at).starts_with('p')) raise_error(lua, "%p would show an address");
  }
  for (int index = lua_gettop(lua); index > 1; --index) {
    if (lua_type(lua, index) > LUA_TSTRING) {
      push_as_text(lua, index);
    } else if (lua_type(lua, index) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) {
      lua_pushnumber(lua, NAN);  // Its sign depends on the processor.
    } else {
      continue;
    }
    lua_replace(lua, index);
  }
  charge(lua, std::int64_t{20} * lua_gettop(lua));
  return reading_all(lua);
}

/// For ASCII alone, whatever the locale of the program that the client is part of.
template <char from, char to>
int change_case(lua_State* lua) {
  std::string text(text_argument(lua, 1));
  for (char& letter : text) {
    if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
  }
  push_text(lua, text);
  return 1;
}

}  // namespace

void open_strings(lua_State* lua) {
  // The sizes of `pack`'s native types differ on 32-bit clients, so abilities do without.
  const bool is_for_rules = Sandbox::of(lua).dialect() == Dialect::rules;
  LibraryBuilder strings(lua, luaopen_string);
  strings.keep({"len", "reverse", "sub"});
  strings.wrap(listing, {"byte"});
  strings.wrap(reading_all, {"char"});
  strings.wrap(repeat_text, {"rep"});
  strings.wrap(format_text, {"format"});
  strings.add({{"lower", change_case<'A', 'a'>}, {"upper", change_case<'a', 'A'>}});
  if (is_for_rules) strings.wrap(reading_all, {"pack", "packsize", "unpack"});
  add_patterns(lua);

  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_pushnil(lua);
  lua_setfield(lua, -2, "__pow");
  lua_pop(lua, 2);
  strings.finish("string");
  if (!is_for_rules) return;

  LibraryBuilder utf8(lua, luaopen_utf8);
  utf8.keep({"charpattern", "codes"});
  utf8.wrap(reading_all, {"char", "len", "offset"});
  utf8.wrap(listing, {"codepoint"});
  utf8.finish("utf8");
}

}  // namespace seamless::lua
