// What a script hands the engine: a table of options.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "values/convert.hpp"

namespace seamless::lua {

/// The keys that one kind of table may have.
struct TableType {
  TableType(std::string_view type_name, std::vector<std::string> type_keys);

  /// All that there are, for the test that holds them against the manual.
  static std::vector<const TableType*>& all();

  std::string_view name;
  std::vector<std::string> keys;
};

class Options {
 public:
  /// Refuses a table with another key, and suggests the nearest.
  Options(lua_State* lua, int index, const TableType& type);

  /// Leaves `target` as it is if the table lacks the key.
  template <typename Value>
  bool take(const char* key, Value& target) const {
    const bool is_given = lua_getfield(lua_, table_, key) != LUA_TNIL;
    if (is_given) target = read_top<Value>(key);
    lua_pop(lua_, 1);
    return is_given;
  }

  template <typename Value>
  Value need(const char* key) const {
    lua_getfield(lua_, table_, key);
    Value value = read_top<Value>(key);
    lua_pop(lua_, 1);
    return value;
  }

 private:
  template <typename Value>
  Value read_top(const char* key) const {
    return within([&] { return key; }, [&] { return read<Value>(lua_, lua_gettop(lua_)); });
  }

  lua_State* lua_;
  int table_;
};

/// The keys of a table that has only strings for keys, in order.
std::vector<std::string> read_names(lua_State* lua, int index);

}  // namespace seamless::lua
