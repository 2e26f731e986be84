#include <cmath>

#include "abilities/turn.hpp"
#include "sim/world/queries.hpp"
#include "values/level.hpp"
#include "values/requests.hpp"
#include "values/settings.hpp"
#include "values/things.hpp"

namespace seamless::lua {
namespace {

std::optional<sim::Body> body_in(const sim::World& world, sim::BodyId id) {
  const sim::Body* thing = world.find(id);
  return thing != nullptr ? *thing
                          : world.view().scenery_body(id, static_cast<double>(world.tick()));
}

std::optional<ClassedBody> classed_body_in(const sim::World& world, sim::BodyId id) {
  const std::optional<sim::Body> body = body_in(world, id);
  if (!body) return std::nullopt;
  return ClassedBody{*body, (*world.classes())[body->class_id].name};
}

std::optional<sim::FieldValue> field_in(WorldView self, sim::BodyId id, std::string_view name) {
  const std::optional<sim::Body> body = body_in(self->world(), id);
  return body ? std::optional(self->field(*body, name)) : std::nullopt;
}

std::optional<sim::DeviceState> device_in(WorldView self, sim::BodyId id) {
  const sim::World& world = self->world();
  const std::uint32_t index = id - sim::first_device;
  if (index >= world.level().level.devices.size()) return std::nullopt;
  return world.view().device(index, world.tick(), self->player().id);
}

std::optional<ObjectView> object_in(const sim::World& world, sim::BodyId id) {
  const std::optional<sim::Body> body = body_in(world, id);
  return object_view(world.level().level, body ? world.view().object_of(*body) : sim::no_object);
}

std::int64_t ticks_in(const sim::World& world, double seconds) {
  if (std::abs(seconds) > 1e9) throw std::invalid_argument("that is not a length of time");
  return std::llround(seconds * world.settings().tick_rate);
}

/// A client has fewer things than the server, so their number must not decide whether a turn fits.
constexpr int cost_of_a_cast = 200;

}  // namespace

template <>
const RecordType Record<WorldView>::type{
    "World",
    {method("tick", [](WorldView self) { return self->world().tick() + 1; }),
     method("ticks_in",
            [](WorldView self, double seconds) { return ticks_in(self->world(), seconds); }),
     method("settings", [](WorldView self) { return self->world().settings(); }),
     method("level", [](WorldView self) { return LevelView{&self->world().level().level}; }),
     method<cost_of_a_cast>("cast",
                            [](WorldView self, Argument table, lua_State* lua) {
                              return cast_in(self->world(),
                                             read_cast(lua, table, self->player().id));
                            }),
     method<cost_of_a_cast>("query",
                            [](WorldView self, Argument table, lua_State* lua) {
                              return query_in(self->world(),
                                              read_area(lua, table, self->player().id));
                            }),
     method("body",
            [](WorldView self, sim::BodyId id) { return classed_body_in(self->world(), id); }),
     method("field", [](WorldView self, sim::BodyId id,
                        std::string_view name) { return field_in(self, id, name); }),
     method("object_of",
            [](WorldView self, sim::BodyId id) { return object_in(self->world(), id); }),
     method("device", [](WorldView self, sim::BodyId id) { return device_in(self, id); }),
     method("carried", [](WorldView self, std::string_view kind) {
       return self->world().view().carried(self->player().id, kind);
     })}};

}  // namespace seamless::lua
