#include "abilities/turn.hpp"
#include "values/input.hpp"
#include "values/requests.hpp"
#include "values/settings.hpp"
#include "values/things.hpp"

namespace seamless::lua {
namespace {

const TableType launch_table{"Launch", {"class", "position", "velocity", "angle", "spin", "size"}};

constexpr auto side_words = std::to_array<std::string_view>({"below", "above", "left", "right"});
constexpr auto ways_to_sides = std::to_array<sim::Vec2>({{0, -1}, {0, 1}, {-1, 0}, {1, 0}});

template <sim::BodyFlags flag>
Member own_flag(std::string_view name) {
  return property(name, [](SelfView self) { return self->player().has(flag); });
}

sim::PlayerInput only(unsigned buttons) { return {static_cast<std::uint16_t>(buttons)}; }

sim::BodyId launch(SelfView self, Argument table, lua_State* lua) {
  sim::ThingSpawn spawn{.position = self->player().position};
  take_spawn(Options(lua, table.index, launch_table), spawn);
  return self->launch(spawn);
}

}  // namespace

template <>
const RecordType Record<SelfView>::type{
    "Self",
    {property("fields", [](SelfView self) { return FieldsView{self.turn}; }),
     property("input", [](SelfView self) { return self->input(); }),
     property("pressed",
              [](SelfView self) { return only(self->input().buttons & ~self->last_buttons()); }),
     property("released",
              [](SelfView self) { return only(self->last_buttons() & ~self->input().buttons); }),
     property("id", [](SelfView self) { return self->player().id; }),
     property(
         "position", [](SelfView self) { return self->player().position; },
         [](SelfView self, sim::Vec2 position) { self->teleport(position); }),
     property(
         "velocity", [](SelfView self) { return self->player().velocity; },
         [](SelfView self, sim::Vec2 velocity) { self->set_velocity(velocity); }),
     property("size", [](SelfView self) { return self->player().size; }),
     property(
         "facing",
         [](SelfView self) { return self->player().has(sim::body_flag::facing_left) ? -1 : 1; }),
     own_flag<sim::body_flag::grounded>("grounded"), own_flag<sim::body_flag::dashing>("dashing"),
     own_flag<sim::body_flag::wall_sliding>("wall_sliding"),
     own_flag<sim::body_flag::climbing>("climbing"),
     property("settings", [](SelfView self) { return self->settings(); }),
     method<100>("contact",
                 [](SelfView self, Argument side, lua_State* lua) {
                   return self->contact(ways_to_sides.at(read_choice(lua, side.index, side_words)));
                 }),
     method("push", [](SelfView self,
                       sim::Vec2 change) { self->set_velocity(self->player().velocity + change); }),
     method<50>("tune",
                [](SelfView self, Argument changes, lua_State* lua) {
                  self->tune(read_player_settings(lua, changes.index, self->settings()));
                }),
     method("emit",
            [](SelfView self, std::string_view label, std::optional<sim::Vec2> position,
               std::optional<std::uint32_t> value) {
              self->emit(label, position.value_or(self->player().position), value.value_or(0));
            }),
     method<200>("launch", [](SelfView self, Argument table,
                              lua_State* lua) { return launch(self, table, lua); })},
    "only its position, its velocity and its fields can"};

template <>
const RecordType Record<FieldsView>::type{
    "Fields",
    {property(
        any_name,
        [](FieldsView self, std::string_view name) { return self->field(self->player(), name); },
        [](FieldsView self, std::string_view name, Argument value, lua_State* lua) {
          const sim::ThingClass& players = (*self->world().classes())[sim::player_class];
          self->set_field(name, read_field(lua, value.index, players, name));
        })}};

}  // namespace seamless::lua
