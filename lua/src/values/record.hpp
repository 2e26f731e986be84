// What the engine hands a script: a small C++ value with named members. A misspelt member is an
// error with a suggestion, and so is a change that would have no effect. The names are looked up in
// C++, so they take none of a room's memory.
#pragma once

#include <exception>
#include <functional>
#include <new>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "sandbox/key_order.hpp"
#include "values/convert.hpp"

namespace seamless::lua {

struct Member {
  std::string_view name;
  /// Pushes a property of the record at index 1. For a method, it is the method.
  lua_CFunction get = nullptr;
  bool is_method = false;
  /// Takes the value at index 2. Null if it is read-only.
  lua_CFunction set = nullptr;
};

struct RecordType {
  RecordType(std::string_view type_name, std::vector<Member> type_members,
             std::string_view how_to_change = {});

  /// All that there are, for the test that holds them against the manual.
  static std::vector<const RecordType*>& all();

  std::string_view name;
  std::vector<Member> members;
  /// Ends the error for a change to a member.
  std::string_view remedy;
};

/// The base of each record's `Convert`. Each defines its own `type`.
template <typename Value>
struct Record {
  static const RecordType type;

  static Value& read(lua_State* lua, int index);
  static void push(lua_State* lua, const Value& value);
};

template <typename Value>
struct Stored {
  UserdataHeader header;
  const RecordType* type;
  Value value;
};

/// Null for what is no record.
const RecordType* record_type_at(lua_State* lua, int index);

/// Makes the metatable that all records share, and the global `vec`.
void open_records(lua_State* lua);
/// Gives it to the userdata on top of the stack.
void set_record_metatable(lua_State* lua);

template <typename Value>
Value* record_at(lua_State* lua, int index) {
  if (record_type_at(lua, index) != &Record<Value>::type) return nullptr;
  return &static_cast<Stored<Value>*>(lua_touserdata(lua, index))->value;
}

/// `texts` become its user values, since a record has no destructor.
template <typename Value, typename... Texts>
void push_record(lua_State* lua, const Value& value, const Texts&... texts) {
  static_assert(std::is_trivially_destructible_v<Value> && alignof(Value) <= 8);
  void* memory = lua_newuserdatauv(lua, sizeof(Stored<Value>), sizeof...(texts));
  new (memory)
      Stored<Value>{{Sandbox::of(lua).budget().next_serial()}, &Record<Value>::type, value};
  set_record_metatable(lua);
  [[maybe_unused]] int place = 0;
  ((push_text(lua, texts), lua_setiuservalue(lua, -2, ++place)), ...);
}

template <typename Value>
Value& Record<Value>::read(lua_State* lua, int index) {
  Value* value = record_at<Value>(lua, index);
  if (value == nullptr) refuse_value(lua, index, "a " + std::string(type.name));
  return *value;
}

template <typename Value>
void Record<Value>::push(lua_State* lua, const Value& value) {
  push_record(lua, value);
}

/// Runs `work`, and makes a Lua error of what it throws.
int guarded(lua_State* lua, lua_CFunction work);

namespace binding {

/// The parameters of a lambda or a member function, whose object is the first.
template <typename Function>
struct Parameters : Parameters<decltype(&Function::operator())> {
  using All = typename Parameters<decltype(&Function::operator())>::Own;
};
template <typename Result, typename Object, typename... Each>
struct Parameters<Result (Object::*)(Each...)> {
  using Own = std::tuple<Each...>;
  using All = std::tuple<Object&, Each...>;
};
template <typename Result, typename Object, typename... Each>
struct Parameters<Result (Object::*)(Each...) const> : Parameters<Result (Object::*)(Each...)> {};

std::string describe_argument(lua_State* lua, int index);

/// A `lua_State*` goes last, and takes no argument.
template <typename Parameter>
decltype(auto) argument(lua_State* lua, int index) {
  if constexpr (std::is_same_v<Parameter, lua_State*>) {
    return static_cast<lua_State*>(lua);
  } else {
    return within(
        [&] { return describe_argument(lua, index); },
        [&]() -> decltype(auto) { return read<std::remove_cvref_t<Parameter>>(lua, index); });
  }
}

template <typename... Each, std::size_t... places>
int call(lua_State* lua, auto function, std::tuple<Each...>* /*types*/,
         std::index_sequence<places...> /*places*/) {
  // Braces fix the order in which they are read.
  std::tuple<decltype(argument<Each>(lua, 0))...> arguments{argument<Each>(lua, places + 1)...};
  if constexpr (std::is_void_v<decltype(std::apply(function, std::move(arguments)))>) {
    std::apply(function, std::move(arguments));
    return 0;
  } else {
    push(lua, std::apply(function, std::move(arguments)));
    return 1;
  }
}

template <typename Function>
int call(lua_State* lua, Function function) {
  using All = typename Parameters<Function>::All;
  return call(lua, function, static_cast<All*>(nullptr),
              std::make_index_sequence<std::tuple_size_v<All>>());
}

template <typename Lambda>
int call_lambda(lua_State* lua) {
  return call(lua, Lambda{});
}

template <auto function>
int call_member(lua_State* lua) {
  return call(lua, function);
}

template <lua_CFunction work, int cost>
int charged(lua_State* lua) {
  charge(lua, cost);
  return guarded(lua, work);
}

template <typename Object, typename Value>
Object* object_of(Value Object::*member);

}  // namespace binding

// These bind a C++ function by the types of its parameters. The first is the record's value.
// A `cost` is in instructions.

template <typename Get>
Member property(std::string_view name, Get /*lambda*/) {
  return {name, binding::call_lambda<Get>};
}

template <typename Get, typename Set>
Member property(std::string_view name, Get /*lambda*/, Set /*lambda*/) {
  return {name, binding::call_lambda<Get>, false, binding::call_lambda<Set>};
}

template <auto data_member>
Member property(std::string_view name) {
  using Object = std::remove_pointer_t<decltype(binding::object_of(data_member))>;
  return {name, [](lua_State* lua) {
            push(lua, read<Object>(lua, 1).*data_member);
            return 1;
          }};
}

constexpr int usual_cost = 10;

template <int cost = usual_cost, typename Lambda>
Member method(std::string_view name, Lambda /*lambda*/) {
  return {name, binding::charged<binding::call_lambda<Lambda>, cost>, true};
}

template <auto member_function, int cost = usual_cost>
Member method(std::string_view name) {
  return {name, binding::charged<binding::call_member<member_function>, cost>, true};
}

/// For a record whose members a game names. Its lambdas take the name after the record's value.
constexpr std::string_view any_name = "*";

}  // namespace seamless::lua
