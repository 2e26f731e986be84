// Between Lua's values and C++'s. A wrong value throws std::invalid_argument, which `guarded` in
// record.hpp makes a Lua error.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/sim/geometry.hpp>

#include "sandbox/sandbox.hpp"

namespace seamless::lua {

/// Each has `read(lua, index)`, or `push(lua, value)`, or both.
template <typename Value>
struct Convert;

template <typename Value>
decltype(auto) read(lua_State* lua, int index) {
  return Convert<Value>::read(lua, index);
}

template <typename Value>
void push(lua_State* lua, const Value& value) {
  Convert<Value>::push(lua, value);
}

/// In the table on top of the stack.
template <typename Value>
void set_key(lua_State* lua, const char* key, const Value& value) {
  push(lua, value);
  lua_setfield(lua, -2, key);
}

/// Throws "expected WANTED, not ...".
[[noreturn]] void refuse_value(lua_State* lua, int index, std::string_view wanted);

/// Runs `work`, and puts `place()` before the message of what it throws.
template <typename Place, typename Work>
decltype(auto) within(Place place, Work work) {
  try {
    return work();
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(std::string(place()) + ": " + error.what());
  }
}

/// What a binding returns that has pushed its own result.
struct Pushed {};
template <>
struct Convert<Pushed> {
  static void push(lua_State* /*lua*/, Pushed /*nothing*/) {}
};

/// An argument that a binding reads for itself.
struct Argument {
  int index = 0;
};
template <>
struct Convert<Argument> {
  static Argument read(lua_State* lua, int index) { return {lua_absindex(lua, index)}; }
};

template <>
struct Convert<bool> {
  static bool read(lua_State* lua, int index);
  static void push(lua_State* lua, bool value) { lua_pushboolean(lua, value ? 1 : 0); }
};

lua_Integer read_integer(lua_State* lua, int index, lua_Integer least, lua_Integer most);
double read_number(lua_State* lua, int index, double most);

template <std::integral Integer>
struct Convert<Integer> {
  static Integer read(lua_State* lua, int index) {
    constexpr auto most =
        std::min<std::uint64_t>(std::numeric_limits<Integer>::max(), LUA_MAXINTEGER);
    return static_cast<Integer>(
        read_integer(lua, index, std::numeric_limits<Integer>::min(), most));
  }
  static void push(lua_State* lua, Integer value) {
    lua_pushinteger(lua, static_cast<lua_Integer>(value));
  }
};

/// The bindings use this type for ids alone. A player or a body stands for its id, and nil for
/// `no_body`.
template <>
struct Convert<std::uint16_t> {
  static std::uint16_t read(lua_State* lua, int index);
  static void push(lua_State* lua, std::uint16_t id);
};

/// What is read is finite.
template <std::floating_point Number>
struct Convert<Number> {
  static Number read(lua_State* lua, int index) {
    return static_cast<Number>(read_number(lua, index, std::numeric_limits<Number>::max()));
  }
  static void push(lua_State* lua, Number value) { lua_pushnumber(lua, value); }
};

/// What is read lasts while it is on the stack. A number stands for its digits.
template <>
struct Convert<std::string_view> {
  static std::string_view read(lua_State* lua, int index);
  static void push(lua_State* lua, std::string_view text) { push_text(lua, text); }
};

template <>
struct Convert<std::string> : Convert<std::string_view> {
  static std::string read(lua_State* lua, int index) {
    return std::string(Convert<std::string_view>::read(lua, index));
  }
};

/// It is read from a vector, from {x = 1, y = 2} or from {1, 2}.
template <>
struct Convert<sim::Vec2> {
  static sim::Vec2 read(lua_State* lua, int index);
  static void push(lua_State* lua, sim::Vec2 vector);
};

template <typename Value>
struct Convert<std::optional<Value>> {
  static std::optional<Value> read(lua_State* lua, int index) {
    if (lua_isnoneornil(lua, index)) return std::nullopt;
    return lua::read<Value>(lua, index);
  }
  static void push(lua_State* lua, const std::optional<Value>& value) {
    value ? lua::push(lua, *value) : lua_pushnil(lua);
  }
};

/// Pushes a new list of `element(0)` and so on.
template <typename Element>
Pushed push_list(lua_State* lua, std::size_t count, Element element) {
  constexpr std::int64_t cost_of_an_element = 8;
  charge(lua, static_cast<std::int64_t>(count) * cost_of_an_element);
  lua_createtable(lua, static_cast<int>(count), 0);
  for (std::size_t index = 0; index < count; ++index) {
    push(lua, element(index));
    lua_rawseti(lua, -2, static_cast<lua_Integer>(index) + 1);
  }
  return {};
}

/// Of a list, which may have up to 1,024 elements.
lua_Integer read_length(lua_State* lua, int index);

template <typename Value>
struct Convert<std::vector<Value>> {
  static std::vector<Value> read(lua_State* lua, int index) {
    std::vector<Value> values;
    for (lua_Integer place = 1, count = read_length(lua, index); place <= count; ++place) {
      lua_geti(lua, index, place);
      values.push_back(within([&] { return "element " + std::to_string(place); },
                              [&] { return lua::read<Value>(lua, lua_gettop(lua)); }));
      lua_pop(lua, 1);
    }
    return values;
  }
  static void push(lua_State* lua, const std::vector<Value>& values) {
    push_list(lua, values.size(), [&](std::size_t index) -> const Value& { return values[index]; });
  }
};

/// The place of a word among `words`.
std::size_t read_choice(lua_State* lua, int index, std::span<const std::string_view> words);

/// For an enum, whose `words` are in its order.
template <typename Enum, const auto& words>
struct ConvertEnum {
  static Enum read(lua_State* lua, int index) {
    return static_cast<Enum>(read_choice(lua, index, words));
  }
  static void push(lua_State* lua, Enum value) {
    push_text(lua, words.at(static_cast<std::size_t>(value)));
  }
};

}  // namespace seamless::lua
