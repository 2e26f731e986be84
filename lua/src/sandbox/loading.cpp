#include "sandbox/loading.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "sandbox/sandbox.hpp"
#include "sim/core/spelling.hpp"

namespace seamless::lua {
namespace {

/// Some text is slow to compile, so the stopwatch is read after each piece.
constexpr std::size_t piece_bytes = 256;

/// The length of the string or comment in long brackets that `text` starts with, or 0.
std::size_t long_bracket_length(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  for (std::size_t end = text.find(']'); end != std::string_view::npos;
       end = text.find(']', end + 1)) {
    const std::size_t last = text.find_first_not_of('=', end + 1);
    if (last == end + second && text[last] == ']') return last + 1;
  }
  return text.size();
}

/// The length of the string or comment that `text` starts with, or else 1.
std::size_t token_length(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t block = long_bracket_length(text.substr(2));
    return block > 0 ? block + 2 : std::min(text.find_first_of("\r\n"), text.size());
  }
  if (text[0] == '[') return std::max<std::size_t>(long_bracket_length(text), 1);
  if (text[0] != '"' && text[0] != '\'') return 1;
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

const char* read_piece(lua_State* lua, void* rest, std::size_t* size) {
  charge(lua, 0);
  std::string_view& text = *static_cast<std::string_view*>(rest);
  const std::string_view piece = text.substr(0, piece_bytes);
  text.remove_prefix(piece.size());
  *size = piece.size();
  return piece.data();
}

const sim::Script& script_named(lua_State* lua, std::string_view name) {
  std::vector<std::string> names;
  for (const sim::Script& script : Sandbox::of(lua).scripts()) {
    if (!script.name.ends_with(".lua")) continue;
    if (script.name == name) return script;
    names.push_back(script.name);
  }
  raise_error(lua,
              fmt::format("the game's folder has no {}{}", name, sim::suggestion(name, names)));
}

/// Its upvalue has each module by its file's name, or false while that is being run.
int require_module(lua_State* lua) {
  std::string name(text_argument(lua, 1));
  if (name.ends_with(".lua")) raise_error(lua, "name a module without its .lua");
  std::ranges::replace(name, '.', '/');
  name += ".lua";
  charge(lua, 50);
  if (Sandbox::of(lua).is_sealed) {
    raise_error(lua, "abilities can require only at the top of a file, and not in a function");
  }
  const int modules = lua_upvalueindex(1);
  if (lua_getfield(lua, modules, name.c_str()) != LUA_TNIL) {
    if (lua_toboolean(lua, -1) == 0)
      raise_error(lua, name + " is required again before it has returned");
    return 1;
  }
  load_script(lua, name);
  lua_pushboolean(lua, 0);
  lua_setfield(lua, modules, name.c_str());
  lua_call(lua, 0, 1);
  if (lua_toboolean(lua, -1) == 0) lua_pushboolean(lua, 1);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, modules, name.c_str());
  return 1;
}

}  // namespace

std::string with_portable_powers(std::string_view source) {
  std::string result;
  result.reserve(source.size());
  while (!source.empty()) {
    const std::string_view token = source.substr(0, token_length(source));
    result += token == "^" ? "^true^" : token;
    source.remove_prefix(token.size());
  }
  return result;
}

void load_script(lua_State* lua, std::string_view name) {
  const sim::Script& script = script_named(lua, name);
  const bool has_powers = script.text.find('^') != std::string::npos;
  const std::string rewritten = has_powers ? with_portable_powers(script.text) : "";
  std::string_view rest = has_powers ? rewritten : script.text;
  Sandbox& sandbox = Sandbox::of(lua);
  const int status = lua_load(lua, read_piece, &rest, ('@' + script.name).c_str(), "t");
  sandbox.check_recoverable(lua, status);
  if (status != LUA_OK) lua_error(lua);
  sandbox.loaded.push_back(script.name);
}

void open_require(lua_State* lua) {
  lua_newtable(lua);
  lua_pushcclosure(lua, require_module, 1);
  lua_setglobal(lua, "require");
}

}  // namespace seamless::lua
