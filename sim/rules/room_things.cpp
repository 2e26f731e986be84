// The parts of a Room that concern a game's own things, their fields and the level's devices.
#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "sim/core/field_values.hpp"
#include "sim/core/spelling.hpp"
#include "sim/level/device_window.hpp"
#include "sim/rules/room_state.hpp"

namespace seamless::sim {
namespace {

ClassId class_named(const ClassCatalogue& classes, const std::string& name) {
  if (const std::optional<ClassId> id = classes.find(name)) return *id;
  std::vector<std::string> names;
  for (const ThingClass& each : classes.all()) names.push_back(each.name);
  throw std::invalid_argument(
      fmt::format("there is no class '{}': declare it in the mode's classes, or did you mean '{}'?",
                  name, nearest_word(name, names)));
}

/// A player has fields while it has a seat, with or without a body.
std::optional<Body> holder_of_fields(const Room& room, BodyId id) {
  if (id >= max_players) return room.body(id);
  if (room.player(id) == nullptr) return std::nullopt;
  return Body{.id = id, .class_id = player_class, .owner = id};
}

}  // namespace

std::optional<BodyId> Room::spawn_thing(const ThingSpawn& spawn) {
  if (spawn.object != no_object && spawn.object >= level().objects.size()) {
    throw std::invalid_argument(fmt::format("the level has no object {}", spawn.object));
  }
  ThingSpawn seated = spawn;
  if (player(spawn.owner) == nullptr) seated.owner = no_body;
  return state_.world.add_thing(class_named(*state_.world.classes(), spawn.class_name), seated);
}

std::vector<Body> Room::things(std::string_view class_name) const {
  const World& world = state_.world;
  const ClassCatalogue& classes = *world.classes();
  std::vector<Body> found;
  for (const Body& each : world.bodies()) {
    if (class_name.empty() || classes[each.class_id].name == class_name) found.push_back(each);
  }
  const auto add_drawn = [&](BodyId first, std::size_t count) {
    for (BodyId id = first; id < static_cast<BodyId>(first + count); ++id) {
      if (classes[classes.class_in_level(id)].name != class_name) continue;
      if (const std::optional<Body> drawn = body(id)) found.push_back(*drawn);
    }
  };
  if (class_name.empty()) return found;
  add_drawn(first_device, level().devices.size());
  add_drawn(first_platform, level().platforms.size());
  add_drawn(first_moving_hazard, level().moving_hazards.size());
  return found;
}

std::optional<Body> Room::thing(ThingId id) const {
  const std::optional<Body> found = body(id.body);
  return found && found->generation == id.generation ? found : std::nullopt;
}

const ThingClass* Room::class_of(BodyId id) const {
  const std::optional<Body> found = holder_of_fields(*this, id);
  return found ? &(*state_.world.classes())[found->class_id] : nullptr;
}

const LevelObject* Room::object_of(BodyId id) const {
  const std::optional<Body> found = body(id);
  const std::uint32_t object = found ? state_.world.view().object_of(*found) : no_object;
  return object != no_object ? &level().objects[object] : nullptr;
}

void Room::set_velocity(BodyId id, Vec2 velocity, float spin) {
  state_.world.set_velocity(id, velocity, spin);
}

void Room::steer(BodyId id, Buttons buttons) {
  if (id >= max_players) state_.world.set_buttons(id, buttons);
}

FieldValue Room::field(BodyId id, std::string_view name) const {
  const std::optional<Body> holder = holder_of_fields(*this, id);
  if (!holder) return false;
  const StateView view = state_.world.view();
  return view.field(id, holder->class_id, view.slot_of(holder->class_id, name));
}

void Room::set_field(BodyId id, std::string_view name, const FieldValue& value) {
  const std::optional<Body> holder = holder_of_fields(*this, id);
  if (!holder) return;
  const StateView view = state_.world.view();
  const Slot place = view.slot_of(holder->class_id, name);
  const std::size_t entries = view.fields.size();
  state_.world.set_field(
      {id, place}, to_entry(view.classes[holder->class_id].fields[place], value, holder->owner));
  state_.set_fields += view.fields.size() - entries;
  check_limit("fields set in one room", state_.set_fields, thing_limit::set_fields);
}

std::int64_t Room::carried(PlayerId id, std::string_view kind) const {
  return player(id) != nullptr ? state_.world.view().carried(id, kind) : 0;
}

void Room::set_carried(PlayerId id, std::string_view kind, std::int64_t count) {
  if (count < 0) throw std::invalid_argument("a count of pickups cannot be negative");
  const auto place = state_.level->devices.find_kind(kind);
  if (player(id) == nullptr || !place) return;
  state_.world.set_field({id, static_cast<Slot>(slot::carried + *place)}, {count});
}

std::optional<DeviceState> Room::device(BodyId id, PlayerId viewer) const {
  const std::uint32_t index = id - first_device;
  if (index >= level().devices.size()) return std::nullopt;
  return state_.world.view().device(index, tick(), viewer);
}

void Room::set_active(BodyId id, bool active) { schedule(id, {.active = active}); }

void Room::schedule(BodyId id, const ScheduledChange& change) { state_.world.schedule(id, change); }

}  // namespace seamless::sim
