#include "values/level.hpp"

#include <array>
#include <variant>

namespace seamless::lua {
namespace {

constexpr auto object_shapes =
    std::to_array<std::string_view>({"rectangle", "ellipse", "point", "polygon", "polyline"});

const sim::LevelObject& drawn(ObjectView view) { return view.level->objects[view.index]; }
const sim::Zone& drawn(ZoneView view) { return view.level->zones[view.index]; }
const sim::LevelDevice& drawn(DeviceView view) { return view.level->devices[view.index]; }

template <typename Part>
Pushed push_parts(lua_State* lua, const sim::Level& level, const std::vector<Part>& parts) {
  return push_list(lua, parts.size(), [&](std::size_t index) {
    return PartOfLevel<Part>{&level, static_cast<std::uint32_t>(index)};
  });
}

std::vector<ObjectView> objects_called(lua_State* lua, const sim::Level& level,
                                       std::string_view word) {
  charge(lua, static_cast<std::int64_t>(level.objects.size()));
  std::vector<ObjectView> found;
  for (std::uint32_t index = 0; index < level.objects.size(); ++index) {
    const sim::LevelObject& object = level.objects[index];
    if (object.class_name == word || object.name == word) found.push_back({&level, index});
  }
  return found;
}

Pushed push_properties(ObjectView view, lua_State* lua) {
  // Clients are not sent the secret ones, and abilities must see the same on both ends.
  const bool sees_secrets = Sandbox::of(lua).dialect() == Dialect::rules;
  lua_newtable(lua);
  for (const sim::ObjectProperty& each : drawn(view).properties) {
    if (each.secret && !sees_secrets) continue;
    charge(lua, usual_cost);
    push_text(lua, each.name);
    std::visit(
        [&]<typename Value>(const Value& value) {
          if constexpr (std::is_same_v<Value, sim::ObjectReference>) {
            push(lua, object_view(*view.level, value.index));
          } else {
            push(lua, value);
          }
        },
        each.value);
    lua_rawset(lua, -3);
  }
  return {};
}

}  // namespace

std::optional<ObjectView> object_view(const sim::Level& level, std::uint32_t index) {
  return index < level.objects.size() ? std::optional(ObjectView{&level, index}) : std::nullopt;
}

template <>
const RecordType Record<LevelView>::type{
    "Level",
    {property("name", [](LevelView self) { return self.level->name; }),
     property("size", [](LevelView self) { return self.level->size; }),
     property("spawns", [](LevelView self) { return self.level->spawns; }),
     property("zones",
              [](LevelView self, lua_State* lua) {
                return push_parts(lua, *self.level, self.level->zones);
              }),
     property("devices",
              [](LevelView self, lua_State* lua) {
                return push_parts(lua, *self.level, self.level->devices);
              }),
     property("objects",
              [](LevelView self, lua_State* lua) {
                return push_parts(lua, *self.level, self.level->objects);
              }),
     method("find", [](LevelView self, std::string_view word, lua_State* lua) {
       return objects_called(lua, *self.level, word);
     })}};

template <>
const RecordType Record<ObjectView>::type{
    "LevelObject",
    {property("id", [](ObjectView self) { return drawn(self).id; }),
     property("class", [](ObjectView self) { return drawn(self).class_name; }),
     property("name", [](ObjectView self) { return drawn(self).name; }),
     property("layer", [](ObjectView self) { return drawn(self).layer; }),
     property("shape",
              [](ObjectView self) {
                return object_shapes.at(static_cast<std::size_t>(drawn(self).shape));
              }),
     property("position", [](ObjectView self) { return drawn(self).position; }),
     property("size", [](ObjectView self) { return drawn(self).size; }),
     property("angle", [](ObjectView self) { return drawn(self).angle; }),
     property("points", [](ObjectView self) { return drawn(self).points; }),
     property("tile",
              [](ObjectView self) {
                const std::optional<sim::LevelTile>& tile = drawn(self).tile;
                return tile ? std::optional(tile->index) : std::nullopt;
              }),
     property("properties",
              [](ObjectView self, lua_State* lua) { return push_properties(self, lua); })}};

template <>
const RecordType Record<ZoneView>::type{
    "Zone",
    {property("index", [](ZoneView self) { return self.index + 1; }),
     property("role", [](ZoneView self) { return name(drawn(self).role); }),
     property("name", [](ZoneView self) { return drawn(self).name; }),
     property("position", [](ZoneView self) { return bounds(drawn(self).shapes).centre(); }),
     property("size", [](ZoneView self) { return bounds(drawn(self).shapes).size(); }),
     property("target", [](ZoneView self) { return drawn(self).target; }),
     property("object",
              [](ZoneView self) { return object_view(*self.level, drawn(self).object); })}};

template <>
const RecordType Record<DeviceView>::type{
    "Device",
    {property(
         "id",
         [](DeviceView self) { return static_cast<sim::BodyId>(sim::first_device + self.index); }),
     property("role", [](DeviceView self) { return name(drawn(self).role); }),
     property("kind", [](DeviceView self) { return drawn(self).kind; }),
     property("position", [](DeviceView self) { return bounds(drawn(self).shapes).centre(); }),
     property("size", [](DeviceView self) { return bounds(drawn(self).shapes).size(); }),
     property("object",
              [](DeviceView self) { return object_view(*self.level, drawn(self).object); })},
    "use room:set_active"};

}  // namespace seamless::lua
