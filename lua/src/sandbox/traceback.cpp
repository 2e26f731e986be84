#include "sandbox/traceback.hpp"

#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "sandbox/sandbox.hpp"

namespace seamless::lua {
namespace {

constexpr int max_levels = 16;
constexpr std::size_t max_calls_shown = 8;
/// A match keeps 1,024 bytes of a failure, and the traceback must fit too.
constexpr std::size_t max_problem_bytes = 400;

/// Of scripts alone, the innermost first.
std::vector<lua_Debug> calls_in(lua_State* lua) {
  std::vector<lua_Debug> calls;
  lua_Debug call{};
  for (int level = 0; level < max_levels && lua_getstack(lua, level, &call) != 0; ++level) {
    lua_getinfo(lua, "Sln", &call);
    if (call.currentline > 0) calls.push_back(call);
  }
  return calls;
}

std::string describe_function(const lua_Debug& call) {
  if (std::string_view(call.what) == "main") return "the file's top level";
  if (call.name != nullptr) return fmt::format("'{:.40}'", call.name);
  return fmt::format("the function from line {}", call.linedefined);
}

}  // namespace

std::string place_of(lua_State* lua) {
  const std::vector<lua_Debug> calls = calls_in(lua);
  return calls.empty() ? "" : fmt::format("{}:{}: ", calls[0].short_src, calls[0].currentline);
}

std::string error_text(lua_State* lua) {
  if (lua_type(lua, -1) == LUA_TSTRING) return std::string(text_at(lua, -1));
  return fmt::format("an error that is no text, but a {}", luaL_typename(lua, -1));
}

std::string with_traceback(lua_State* lua, const std::string& problem) {
  const bool has_place = problem.substr(0, problem.find(": ")).find(".lua") != std::string::npos;
  std::string text = (has_place ? "" : place_of(lua)) + problem.substr(0, max_problem_bytes);
  const std::vector<lua_Debug> calls = calls_in(lua);
  if (!calls.empty()) text += "\nstack traceback:";
  for (std::size_t index = 0; index < calls.size(); ++index) {
    if (index == max_calls_shown) return text + "\n  ...";
    text += fmt::format("\n  {}:{}: in {}", calls[index].short_src, calls[index].currentline,
                        describe_function(calls[index]));
  }
  return text;
}

}  // namespace seamless::lua
