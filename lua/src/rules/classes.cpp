#include "rules/classes.hpp"

#include <algorithm>
#include <array>

#include "values/options.hpp"
#include "values/settings.hpp"
#include "values/things.hpp"

namespace seamless::lua {

inline constexpr auto field_type_words =
    std::to_array<std::string_view>({"flag", "integer", "number", "text", "reference"});
inline constexpr auto seen_by_words =
    std::to_array<std::string_view>({"everyone", "owner", "nobody"});

template <>
struct Convert<sim::FieldType> : ConvertEnum<sim::FieldType, field_type_words> {};
template <>
struct Convert<sim::SeenBy> : ConvertEnum<sim::SeenBy, seen_by_words> {};

namespace {

const TableType class_table{
    "Class",
    {"fields", "shape", "size", "outline", "motion", "density", "friction", "bounciness",
     "gravity_scale", "sensor", "reports_contacts", "walker"}};
const TableType field_table{"Field", {"type", "min", "max", "precision", "initial", "seen_by"}};

/// Calls `read_one(name, index)` for each entry of a table of names.
template <typename Read>
auto read_each(lua_State* lua, int table, Read read_one) {
  std::vector<decltype(read_one(std::string(), 0))> values;
  const int top = lua_gettop(lua);
  for (const std::string& name : read_names(lua, table)) {
    push_text(lua, name);
    lua_gettable(lua, table);
    values.push_back(within([&] { return name; }, [&] { return read_one(name, top + 1); }));
    lua_settop(lua, top);
  }
  return values;
}

sim::FieldSpec read_field_spec(lua_State* lua, const std::string& name, int index) {
  const Options options(lua, index, field_table);
  sim::FieldSpec field{.name = name};
  options.take("type", field.type);
  options.take("min", field.min);
  options.take("max", field.max);
  options.take("precision", field.precision);
  options.take("seen_by", field.seen_by);
  if (bool is_on = false; field.type == sim::FieldType::flag) {
    options.take("initial", is_on);
    field.initial = is_on ? 1 : 0;
  } else if (options.take("initial", field.initial) && field.type > sim::FieldType::number) {
    throw std::invalid_argument("text and a reference start empty, and take no 'initial'");
  }
  return field;
}

sim::Polygon polygon_of(const std::vector<sim::Vec2>& corners) {
  if (corners.size() > sim::Polygon::max_vertices) {
    throw std::invalid_argument("an outline has up to 8 corners");
  }
  sim::Polygon polygon{.count = static_cast<std::uint8_t>(corners.size())};
  std::ranges::copy(corners, polygon.points.begin());
  return polygon;
}

sim::ThingClass read_class(lua_State* lua, const std::string& name, int index) {
  const Options options(lua, index, class_table);
  sim::ThingClass kind{.name = name};
  if (std::vector<sim::Vec2> corners; options.take("outline", corners)) {
    kind.outline = polygon_of(corners);
    kind.shape = sim::ShapeKind::polygon;
  }
  if (lua_getfield(lua, index, "walker") != LUA_TNIL) {
    kind.walker = read_player_settings(lua, -1, {});
    kind.motion = sim::Motion::controlled;
  }
  options.take("shape", kind.shape);
  options.take("size", kind.size);
  options.take("motion", kind.motion);
  options.take("density", kind.material.density);
  options.take("friction", kind.material.friction);
  options.take("bounciness", kind.material.bounciness);
  options.take("gravity_scale", kind.gravity_scale);
  options.take("sensor", kind.sensor);
  options.take("reports_contacts", kind.reports_contacts);
  if (lua_getfield(lua, index, "fields") != LUA_TNIL) {
    kind.fields = read_each(lua, lua_gettop(lua), [&](const std::string& field, int spec) {
      return read_field_spec(lua, field, spec);
    });
  }
  return kind;
}

void push_field_spec(lua_State* lua, const sim::FieldSpec& field) {
  charge(lua, 60);
  lua_createtable(lua, 0, 6);
  set_key(lua, "type", field.type);
  set_key(lua, "min", field.min);
  set_key(lua, "max", field.max);
  set_key(lua, "precision", field.precision);
  set_key(lua, "seen_by", field.seen_by);
  if (field.type == sim::FieldType::flag) return set_key(lua, "initial", field.initial != 0);
  set_key(lua, "initial", field.initial);
}

}  // namespace

std::vector<sim::ThingClass> read_classes(lua_State* lua, int index) {
  return read_each(lua, lua_absindex(lua, index), [&](const std::string& name, int table) {
    return read_class(lua, name, table);
  });
}

void Convert<sim::ThingClass>::push(lua_State* lua, const sim::ThingClass& kind) {
  lua_createtable(lua, 0, 13);
  set_key(lua, "name", kind.name);
  set_key(lua, "shape", kind.shape);
  set_key(lua, "size", kind.size);
  set_key(lua, "motion", kind.motion);
  set_key(lua, "density", kind.material.density);
  set_key(lua, "friction", kind.material.friction);
  set_key(lua, "bounciness", kind.material.bounciness);
  set_key(lua, "gravity_scale", kind.gravity_scale);
  set_key(lua, "sensor", kind.sensor);
  set_key(lua, "reports_contacts", kind.reports_contacts);
  const std::span<const sim::Vec2> corners = kind.outline.vertices();
  if (!corners.empty()) set_key(lua, "outline", std::vector(corners.begin(), corners.end()));
  if (kind.motion == sim::Motion::controlled && kind.name != "player")
    set_key(lua, "walker", kind.walker);
  lua_newtable(lua);
  for (const sim::FieldSpec& field : kind.fields) {
    push_field_spec(lua, field);
    lua_setfield(lua, -2, field.name.c_str());
  }
  lua_setfield(lua, -2, "fields");
}

}  // namespace seamless::lua
