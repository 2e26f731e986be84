#include "values/convert.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "sandbox/library.hpp"
#include "values/record.hpp"

namespace seamless::lua {

void refuse_value(lua_State* lua, int index, std::string_view wanted) {
  std::string given = fmt::format("a {}", luaL_typename(lua, index));
  if (lua_isnone(lua, index)) {
    given = "nothing";
  } else if (lua_type(lua, index) == LUA_TSTRING) {
    given = fmt::format("'{}'", text_at(lua, index).substr(0, 40));
  } else if (lua_type(lua, index) < LUA_TSTRING) {
    given = push_as_text(lua, index);
  } else if (const RecordType* type = record_type_at(lua, index)) {
    given = fmt::format("a {}", type->name);
  }
  throw std::invalid_argument(fmt::format("expected {}, not {}", wanted, given));
}

bool Convert<bool>::read(lua_State* lua, int index) {
  if (!lua_isboolean(lua, index)) refuse_value(lua, index, "true or false");
  return lua_toboolean(lua, index) != 0;
}

lua_Integer read_integer(lua_State* lua, int index, lua_Integer least, lua_Integer most) {
  int is_whole = 0;
  const lua_Integer value = lua_tointegerx(lua, index, &is_whole);
  if (is_whole == 0 || lua_type(lua, index) != LUA_TNUMBER)
    refuse_value(lua, index, "a whole number");
  if (value < least || value > most) {
    refuse_value(lua, index, fmt::format("a whole number from {} to {}", least, most));
  }
  return value;
}

double read_number(lua_State* lua, int index, double most) {
  if (lua_type(lua, index) != LUA_TNUMBER) refuse_value(lua, index, "a number");
  const double value = lua_tonumber(lua, index);
  if (!(std::abs(value) <= most)) refuse_value(lua, index, "a finite number");
  return value;
}

std::string_view Convert<std::string_view>::read(lua_State* lua, int index) {
  if (lua_isstring(lua, index) == 0) refuse_value(lua, index, "a string");
  const std::string_view text = text_at(lua, index);
  if (text.size() > 256) charge(lua, text.size() / bytes_per_instruction);
  return text;
}

lua_Integer read_length(lua_State* lua, int index) {
  constexpr lua_Integer most = 1024;
  if (!lua_istable(lua, index)) refuse_value(lua, index, "a list");
  const lua_Integer length = luaL_len(lua, index);
  if (length > most) throw std::invalid_argument("the list has over 1,024 elements");
  charge(lua, length * 8);
  return length;
}

std::size_t read_choice(lua_State* lua, int index, std::span<const std::string_view> words) {
  const std::string_view given = lua_type(lua, index) == LUA_TSTRING ? text_at(lua, index) : "";
  const auto found = std::ranges::find(words, given);
  if (found == words.end())
    refuse_value(lua, index, fmt::format("one of '{}'", fmt::join(words, "', '")));
  return found - words.begin();
}

}  // namespace seamless::lua
