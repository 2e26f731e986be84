// The parts of a Room that concern a game's own things, their fields and the level's devices.
#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "sim/core/field_values.hpp"
#include "sim/level/device_window.hpp"
#include "sim/rules/room_state.hpp"
#include "sim/world/queries.hpp"

namespace seamless::sim {
namespace {

Rewind rewind_for(const Room::State& state, const QueryFilter& filter) {
  const PlayerId viewer = filter.as_seen_by;
  if (viewer >= max_players) return {};
  return [&state, viewer](const Body& now) {
    return state.history.rewound(now, now.id == viewer ? 0 : state.inputs[viewer].view_lag);
  };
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
  return state_.world.add_thing(state_.world.classes()->named(spawn.class_name), seated);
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

std::size_t Room::thing_count() const { return state_.world.bodies().size(); }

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
  if (id >= max_players) return state_.world.set_buttons(id, buttons);
  set_input(id, {buttons});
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

std::optional<CastHit> Room::cast(const ShapeCast& cast) const {
  return cast_in(state_.world, cast, rewind_for(state_, cast.filter));
}

std::vector<BodyId> Room::query(const AreaQuery& area) const {
  return query_in(state_.world, area, rewind_for(state_, area.filter));
}

}  // namespace seamless::sim
