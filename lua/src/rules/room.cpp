#include "rules/room.hpp"

#include <algorithm>

#include "rules/classes.hpp"
#include "rules/outcomes.hpp"
#include "sandbox/library.hpp"
#include "values/input.hpp"
#include "values/level.hpp"
#include "values/requests.hpp"
#include "values/settings.hpp"
#include "values/things.hpp"

namespace seamless::lua {
namespace {

using sim::BodyId;
using sim::Room;

const TableType spawn_table{
    "Spawn", {"class", "position", "velocity", "angle", "spin", "size", "owner", "object"}};
const TableType crate_table{"Crate", {"position", "size", "angle", "tag"}};

// In instructions.
constexpr int cost_of_a_body = 100;
constexpr int cost_of_news = 40;
constexpr int cost_of_a_level = 20'000;

Pushed push_option(RoomView view, std::string_view name, lua_State* lua) {
  const auto option = std::ranges::find(view.mode->options, name, &sim::ModeOption::name);
  if (option != view.mode->options.end() && option->text) {
    push(lua, view.room->text_option(name));
    return {};
  }
  const double number = view.room->option(name);
  if (option->is_flag) {
    push(lua, number != 0);
  } else if (option->whole) {
    push(lua, static_cast<std::int64_t>(number));
  } else {
    push(lua, number);
  }
  return {};
}

std::optional<ClassedBody> classed(const Room& room, const std::optional<sim::Body>& body) {
  if (!body) return std::nullopt;
  return ClassedBody{*body, room.class_of(body->id)->name};
}

template <typename Value>
Pushed push_if_any(lua_State* lua, const Value* value) {
  value != nullptr ? push(lua, *value) : lua_pushnil(lua);
  return {};
}

Pushed push_things(Room& room, std::optional<std::string_view> class_name, lua_State* lua) {
  charge(lua, static_cast<std::int64_t>(room.thing_count() + room.level().devices.size()));
  const std::vector<sim::Body> things = room.things(class_name.value_or(""));
  return push_list(lua, things.size(),
                   [&](std::size_t index) { return classed(room, things[index]); });
}

std::optional<BodyId> spawn_thing(Room& room, Argument table, lua_State* lua) {
  const Options options(lua, table.index, spawn_table);
  sim::ThingSpawn spawn;
  if (ObjectView object; options.take("object", object)) {
    if (object.level != &room.level())
      throw std::invalid_argument("the object is of another level");
    spawn.object = object.index;
    spawn.position = room.level().objects[object.index].position;
  } else {
    spawn.position = options.need<sim::Vec2>("position");
  }
  options.take("owner", spawn.owner);
  take_spawn(options, spawn);
  return room.spawn_thing(spawn);
}

std::optional<BodyId> spawn_crate(Room& room, Argument table, lua_State* lua) {
  const Options options(lua, table.index, crate_table);
  sim::Crate crate{.position = options.need<sim::Vec2>("position")};
  options.take("size", crate.size);
  options.take("angle", crate.angle);
  options.take("tag", crate.tag);
  return room.spawn_crate(crate);
}

std::optional<ObjectView> object_of(const Room& room, BodyId id) {
  const sim::LevelObject* object = room.object_of(id);
  if (object == nullptr) return std::nullopt;
  return object_view(room.level(), object - room.level().objects.data());
}

std::vector<Member> match_methods() {
  return {
      method("level", [](Room& room) { return LevelView{&room.level()}; }),
      method<&Room::settings>("settings"),
      method("option", [](RoomView view, std::string_view name,
                          lua_State* lua) { return push_option(view, name, lua); }),
      {"random",
       [](lua_State* lua) {
         method("random", [](Room& /*room*/) {}).get(lua);
         lua_remove(lua, 1);
         return random_number(lua);
       },
       true},
      method<&Room::seats>("seats"),
      method<&Room::name>("name"),
      method<&Room::code>("code"),
      method<&Room::set_started>("set_started"),
      method<&Room::set_locked>("set_locked"),
      method<&Room::set_next_level>("set_next_level"),
      method<&Room::restart_level, cost_of_a_level>("restart_level"),
      method<&Room::start_next_level, cost_of_a_level>("start_next_level"),
      method<&Room::start_level, cost_of_a_level>("start_level"),
      method("finish",
             [](Room& room, std::optional<sim::Result> result) {
               room.end(std::move(result).value_or(sim::Result{}));
             }),
  };
}

std::vector<Member> player_methods() {
  return {
      method("players",
             [](Room& room, lua_State* lua) {
               const std::span<const sim::Player> players = room.players();
               return push_list(lua, players.size(), [&](std::size_t index) -> const sim::Player& {
                 return players[index];
               });
             }),
      method("player", [](Room& room, BodyId id,
                          lua_State* lua) { return push_if_any(lua, room.player(id)); }),
      method<&Room::buttons>("buttons"),
      method<&Room::input>("input"),
      method<&Room::is_loading>("is_loading"),
      method<&Room::is_away>("is_away"),
      method<cost_of_a_body>("kick",
                             [](Room& room, BodyId id, std::optional<std::string_view> why) {
                               room.kick(id, why.value_or(""));
                             }),
      method<&Room::spawn, cost_of_a_body>("spawn"),
      method<&Room::respawn, cost_of_a_body>("respawn"),
      method<&Room::player_settings>("player_settings"),
      method<500>("set_player_settings",
                  [](Room& room, BodyId id, Argument table, lua_State* lua) {
                    room.set_player_settings(
                        id, read_player_settings(lua, table.index, room.settings().player));
                  }),
      method<&Room::add_bot, cost_of_a_body>("add_bot"),
      method<&Room::remove_bot, cost_of_a_body>("remove_bot"),
      method<&Room::set_input>("set_input"),
      method<&Room::carried>("carried"),
      method<&Room::set_carried>("set_carried"),
  };
}

std::vector<Member> thing_methods() {
  return {
      method("body", [](Room& room, BodyId id) { return classed(room, room.body(id)); }),
      method("thing", [](Room& room, sim::ThingId id) { return classed(room, room.thing(id)); }),
      method("things", [](Room& room, std::optional<std::string_view> class_name,
                          lua_State* lua) { return push_things(room, class_name, lua); }),
      method<100>("class_of", [](Room& room, BodyId id,
                                 lua_State* lua) { return push_if_any(lua, room.class_of(id)); }),
      method("object_of", [](Room& room, BodyId id) { return object_of(room, id); }),
      method<cost_of_a_body>(
          "spawn_thing",
          [](Room& room, Argument table, lua_State* lua) { return spawn_thing(room, table, lua); }),
      method<cost_of_a_body>(
          "spawn_crate",
          [](Room& room, Argument table, lua_State* lua) { return spawn_crate(room, table, lua); }),
      method<&Room::remove, cost_of_a_body>("remove"),
      method<&Room::teleport, cost_of_a_body>("teleport"),
      method<&Room::push>("push"),
      method("set_velocity",
             [](Room& room, BodyId id, sim::Vec2 velocity, std::optional<float> spin) {
               room.set_velocity(id, velocity, spin.value_or(0));
             }),
      method<&Room::set_frozen, cost_of_a_body>("set_frozen"),
      method<&Room::set_pass_through, cost_of_a_body>("set_pass_through"),
      method("steer",
             [](Room& room, BodyId id, const sim::PlayerInput& held) {
               room.steer(id, static_cast<sim::Buttons>(held.buttons));
             }),
      method("field",
             [](Room& room, BodyId id, std::string_view name) {
               return room.class_of(id) != nullptr ? std::optional(room.field(id, name))
                                                   : std::nullopt;
             }),
      method<20>("set_field",
                 [](Room& room, BodyId id, std::string_view name, Argument value, lua_State* lua) {
                   if (const sim::ThingClass* kind = room.class_of(id))
                     room.set_field(id, name, read_field(lua, value.index, *kind, name));
                 }),
      method("device",
             [](Room& room, BodyId id, std::optional<BodyId> viewer) {
               return room.device(id, viewer.value_or(sim::no_body));
             }),
      method<&Room::set_active, cost_of_a_body>("set_active"),
      method("cast",
             [](Room& room, Argument table, lua_State* lua) {
               charge(lua, cost_of_a_search(room.thing_count()));
               return room.cast(read_cast(lua, table));
             }),
      method("query",
             [](Room& room, Argument table, lua_State* lua) {
               charge(lua, cost_of_a_search(room.thing_count()));
               return room.query(read_area(lua, table));
             }),
  };
}

std::vector<Member> news_methods() {
  return {
      method<cost_of_news>("emit",
                           [](Room& room, std::string_view label, sim::Vec2 position,
                              std::optional<BodyId> body, std::optional<std::uint32_t> value) {
                             room.emit(label, position, body.value_or(sim::no_body),
                                       value.value_or(0));
                           }),
      method<&Room::send, cost_of_news>("send"),
      method<&Room::broadcast, cost_of_news>("broadcast"),
      method<cost_of_news>(
          "publish",
          [](Room& room, std::string_view key, std::optional<std::string_view> value) {
            room.publish(key, value.value_or(""));
          }),
  };
}

std::vector<Member> room_methods() {
  std::vector<Member> all;
  for (const auto& group :
       {timing_methods(), thing_methods(), player_methods(), news_methods(), match_methods()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace

template <>
const RecordType Record<RoomView>::type{"Room", room_methods(), "keep that in a local of your own"};

}  // namespace seamless::lua
