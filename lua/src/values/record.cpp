#include "values/record.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/core/spelling.hpp"
#include "values/vector.hpp"

namespace seamless::lua {
namespace {

/// Its address is the registry's key for the metatable.
constexpr char record_metatable = 0;

/// Of the record at index 1, by the name at index 2.
const Member& member_named(lua_State* lua) {
  const RecordType& type = *record_type_at(lua, 1);
  if (lua_type(lua, 2) != LUA_TSTRING)
    refuse_value(lua, 2, fmt::format("the name of a member of {}", type.name));
  const std::string_view name = text_at(lua, 2);
  for (const Member& member : type.members) {
    if (member.name == name || member.name == any_name) return member;
  }
  std::vector<std::string> names;
  names.reserve(type.members.size());
  for (const Member& member : type.members) names.emplace_back(member.name);
  throw std::invalid_argument(
      fmt::format("{} has no '{:.64}'{}", type.name, name, sim::suggestion(name, names)));
}

int get_member(lua_State* lua) {
  const Member& member = member_named(lua);
  if (!member.is_method) return member.get(lua);
  lua_pushcfunction(lua, member.get);
  return 1;
}

int set_member(lua_State* lua) {
  const RecordType& type = *record_type_at(lua, 1);
  const bool can_change = std::ranges::any_of(type.members, &Member::set);
  const Member* member = can_change ? &member_named(lua) : nullptr;
  if (member == nullptr || member->set == nullptr) {
    throw std::invalid_argument(fmt::format("{}.{:.64} cannot be set{}{}", type.name,
                                            text_argument(lua, 2), type.remedy.empty() ? "" : ": ",
                                            type.remedy));
  }
  charge(lua, usual_cost);
  if (member->name != any_name) lua_remove(lua, 2);
  return member->set(lua);
}

int describe_record(lua_State* lua) {
  const Vector* vector = record_at<Vector>(lua, 1);
  push_text(lua, vector != nullptr ? to_text(*vector) : std::string(record_type_at(lua, 1)->name));
  return 1;
}

}  // namespace

RecordType::RecordType(std::string_view type_name, std::vector<Member> type_members,
                       std::string_view how_to_change)
    : name(type_name), members(std::move(type_members)), remedy(how_to_change) {
  all().push_back(this);
}

std::vector<const RecordType*>& RecordType::all() {
  static std::vector<const RecordType*> types;
  return types;
}

/// Scripts can make no userdata, so each is a record.
const RecordType* record_type_at(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TUSERDATA) return nullptr;
  return static_cast<const Stored<char>*>(lua_touserdata(lua, index))->type;
}

void open_records(lua_State* lua) {
  lua_newtable(lua);
  add_vector_operators(lua);
  lua_pushcfunction(lua, [](lua_State* inner) { return guarded(inner, get_member); });
  lua_setfield(lua, -2, "__index");
  lua_pushcfunction(lua, [](lua_State* inner) { return guarded(inner, set_member); });
  lua_setfield(lua, -2, "__newindex");
  lua_pushcfunction(lua, describe_record);
  lua_setfield(lua, -2, "__tostring");
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &record_metatable);
  open_vectors(lua);
}

void set_record_metatable(lua_State* lua) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &record_metatable);
  lua_setmetatable(lua, -2);
}

int guarded(lua_State* lua, lua_CFunction work) {
  std::string problem;
  try {
    return work(lua);
  } catch (const std::exception& error) {
    problem = error.what();
  }
  charge(lua, 1000);
  raise_error(lua, problem);
}

std::string binding::describe_argument(lua_State* lua, int index) {
  lua_Debug call{};
  const bool has_name =
      lua_getstack(lua, 0, &call) != 0 && lua_getinfo(lua, "n", &call) != 0 && call.name != nullptr;
  const std::string_view how = has_name ? call.namewhat : "";
  if (how == "metamethod") return "the value";
  const std::string name = has_name ? fmt::format("'{:.64}'", call.name) : "the method";
  if (index == 1 && how != "method") return fmt::format("call {} with a colon, not a dot", name);
  return fmt::format("argument {} of {}", index - 1, name);
}

}  // namespace seamless::lua
