#include <algorithm>
#include <array>
#include <string>

#include "sandbox/library.hpp"
#include "sandbox/pattern.hpp"
#include "sandbox/sandbox.hpp"

namespace seamless::lua {
namespace {

/// The argument that says where to start, from 0. It may be past the end.
std::size_t start_argument(lua_State* lua, int index, std::string_view text) {
  const auto size = static_cast<lua_Integer>(text.size());
  const lua_Integer place = std::clamp(luaL_optinteger(lua, index, 1), -size - 1, size + 2);
  return std::max<lua_Integer>(place < 0 ? size + place : place - 1, 0);
}

bool take_anchor(std::string_view& pattern) {
  const bool is_anchored = pattern.starts_with('^');
  if (is_anchored) pattern.remove_prefix(1);
  return is_anchored;
}

int push_range(lua_State* lua, std::size_t start, std::size_t end) {
  lua_pushinteger(lua, static_cast<lua_Integer>(start) + 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(end));
  return 2;
}

int push_no_match(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}

int find_plain(lua_State* lua, std::string_view text, std::string_view wanted, std::size_t start) {
  // At worst, all of `wanted` is compared at each place.
  const std::uint64_t bytes = text.size() * std::uint64_t{1 + wanted.size() / 64};
  charge(lua, static_cast<std::int64_t>(bytes / bytes_per_instruction));
  const std::size_t found = text.find(wanted, start);
  if (found == std::string_view::npos) return push_no_match(lua);
  return push_range(lua, found, found + wanted.size());
}

template <bool gives_range>
int find_pattern(lua_State* lua) {
  const std::string_view text = text_argument(lua, 1);
  std::string_view pattern = text_argument(lua, 2);
  std::size_t start = start_argument(lua, 3, text);
  if (gives_range && (lua_toboolean(lua, 4) != 0 ||
                      pattern.find_first_of("^$*+?.([%-") == std::string_view::npos)) {
    return find_plain(lua, text, pattern, start);
  }
  const std::size_t last_start = take_anchor(pattern) ? std::min(start, text.size()) : text.size();
  PatternMatcher matcher(lua, text, pattern);
  std::optional<std::size_t> end;
  while (start <= last_start && !(end = matcher.match_at(start))) ++start;
  matcher.settle();
  if (!end) return push_no_match(lua);
  if (!gives_range) return matcher.push_captures();
  const int range = push_range(lua, start, *end);
  return range + (matcher.capture_count() > 0 ? matcher.push_captures() : 0);
}

/// Its upvalues are the text, the pattern, where to go on, and where the last match ended.
int give_next_match(lua_State* lua) {
  const std::string_view text = text_at(lua, lua_upvalueindex(1));
  PatternMatcher matcher(lua, text, text_at(lua, lua_upvalueindex(2)));
  const lua_Integer last_end = lua_tointeger(lua, lua_upvalueindex(4));
  for (std::size_t start = lua_tointeger(lua, lua_upvalueindex(3)); start <= text.size(); ++start) {
    const std::optional<std::size_t> end = matcher.match_at(start);
    if (!end || static_cast<lua_Integer>(*end) == last_end) continue;
    matcher.settle();
    lua_pushinteger(lua, static_cast<lua_Integer>(*end));
    lua_copy(lua, -1, lua_upvalueindex(3));
    lua_replace(lua, lua_upvalueindex(4));
    return matcher.push_captures();
  }
  matcher.settle();
  return 0;
}

int iterate_matches(lua_State* lua) {
  const std::size_t start = start_argument(lua, 3, text_argument(lua, 1));
  text_argument(lua, 2);
  lua_settop(lua, 2);
  lua_pushinteger(lua, static_cast<lua_Integer>(start));
  lua_pushinteger(lua, -1);
  lua_pushcclosure(lua, give_next_match, 4);
  return 1;
}

constexpr int replacement = 3;

void append_top(lua_State* lua, std::string& result) {
  const std::string_view text = text_at(lua, -1);
  charge(lua, 8 + text.size() / bytes_per_instruction);
  result += text;
  lua_pop(lua, 1);
}

void append_template(lua_State* lua, const PatternMatcher& matcher, std::string_view matched,
                     std::string& result) {
  const std::string_view text = text_at(lua, replacement);
  charge(lua, text.size() / 4);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_escape = text[at] == '%';
    const char letter = !is_escape ? text[at] : ++at < text.size() ? text[at] : '\0';
    if (!is_escape || letter == '%') {
      result += letter;
      continue;
    }
    if (letter < '0' || letter > '9')
      raise_error(lua, "a replacement needs a digit or % after each %");
    letter == '0' ? push_text(lua, matched) : matcher.push_capture(letter - '1');
    append_top(lua, result);
  }
}

void append_replacement(lua_State* lua, const PatternMatcher& matcher, std::string_view matched,
                        std::string& result) {
  if (lua_isstring(lua, replacement) != 0) return append_template(lua, matcher, matched, result);
  if (lua_istable(lua, replacement)) {
    matcher.push_capture(0);
    lua_gettable(lua, replacement);
  } else {
    lua_pushvalue(lua, replacement);
    lua_call(lua, matcher.push_captures(), 1);
  }
  if (lua_toboolean(lua, -1) == 0) {
    lua_pop(lua, 1);
    push_text(lua, matched);
  }
  if (lua_isstring(lua, -1) == 0) raise_error(lua, "a replacement must be a string or a number");
  append_top(lua, result);
}

int substitute(lua_State* lua) {
  const std::string_view text = text_argument(lua, 1);
  std::string_view pattern = text_argument(lua, 2);
  luaL_argexpected(lua,
                   lua_isstring(lua, replacement) || lua_istable(lua, replacement) ||
                       lua_isfunction(lua, replacement),
                   replacement, "string, table or function");
  const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
  const bool is_anchored = take_anchor(pattern);
  PatternMatcher matcher(lua, text, pattern);
  std::string result;
  lua_Integer count = 0;
  std::size_t at = 0;
  for (std::optional<std::size_t> last_end; count < most;) {
    const std::optional<std::size_t> end = matcher.match_at(at);
    if (end && end != last_end) {
      ++count;
      append_replacement(lua, matcher, text.substr(at, *end - at), result);
      last_end = at = *end;
    } else if (at < text.size()) {
      result += text[at++];
    } else {
      break;
    }
    if (is_anchored) break;
  }
  matcher.settle();
  push_text(lua, result.append(text.substr(at)));
  lua_pushinteger(lua, count);
  return 2;
}

}  // namespace

void add_patterns(lua_State* lua) {
  constexpr auto functions = std::to_array<luaL_Reg>({{"find", find_pattern<true>},
                                                      {"match", find_pattern<false>},
                                                      {"gmatch", iterate_matches},
                                                      {"gsub", substitute},
                                                      {nullptr, nullptr}});
  luaL_setfuncs(lua, functions.data(), 0);
}

}  // namespace seamless::lua
