#include "sim/world/world.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/character/controller_state.hpp"
#include "sim/collision/scenery_queries.hpp"
#include "sim/core/input.hpp"
#include "sim/world/argument_checks.hpp"
#include "sim/world/systems.hpp"

namespace seamless::sim {
namespace {

/// A removed body's id names nothing for this long, unless the room has no other to give.
constexpr Tick id_rest_s = 5;
constexpr Tick max_schedule_ticks = Tick{1} << 40U;

Thing thing_for(const Crate& crate, BodyId id) {
  const Thing thing{{.id = id,
                     .position = crate.position,
                     .angle = crate.angle,
                     .size = crate.size,
                     .tag = crate.tag}};
  check_body(thing);
  return thing;
}

}  // namespace

World::World(SharedLevel level, const Settings& settings, Tick tick, SharedClasses classes) {
  require(level != nullptr, "a world needs a level");
  if (!classes) classes = level->classes;
  systems_ =
      std::make_unique<Systems>(std::move(level), checked(settings), tick, std::move(classes));
  BodyId id = max_players;
  for (const Crate& crate : systems_->scenery.level().crates) {
    Thing thing = thing_for(crate, id);
    thing.class_id = systems_->classes->class_in_level(id++);
    require(systems_->classes->describe(thing), "the classes must be those of this level");
    systems_->free_bodies.begin(systems_->things.add(thing));
    systems_->disturb(thing.id);
  }
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::add_player(PlayerId id, std::optional<Vec2> position) {
  if (position) check_position(*position);
  require(id < max_players, "a player's id must be below 64");
  remove(id);
  const Vec2 size{settings().player.width, settings().player.height};
  Thing& player = systems_->things.add(
      {{.id = id, .size = size, .motion = Motion::controlled, .class_id = player_class}});
  systems_->characters.add(id);
  if (position) return warp(id, *position);
  systems_->players.put_on_spawn(player);
  make_precise(player);
}

std::optional<BodyId> World::unused_id(std::size_t end) const {
  const Tick rest = id_rest_s * settings().tick_rate;
  return systems_->things.unused_id(std::max(tick(), rest) - rest, end);
}

std::optional<BodyId> World::add_crate(const Crate& crate) {
  const std::optional<BodyId> id = unused_id(max_bodies);
  if (!id) return std::nullopt;
  systems_->free_bodies.begin(systems_->things.add(thing_for(crate, *id)));
  systems_->disturb(*id);
  return id;
}

std::optional<BodyId> World::add_thing(ClassId class_id, const ThingSpawn& spawn) {
  require(class_id != player_class, "a thing cannot be of the class 'player': declare another");
  const ThingClass& kind = (*classes())[class_id];
  const std::size_t walkers =
      systems_->characters.all().size() - systems_->characters.players().size();
  const bool is_declared = classes()->is_declared(class_id);
  require(is_declared || kind.motion == Motion::free,
          "a device or a platform cannot be spawned: declare a class for the thing");
  const std::optional<BodyId> id = unused_id(is_declared ? max_things : max_bodies);
  if (!id || (kind.motion == Motion::controlled && walkers >= thing_limit::walkers)) {
    return std::nullopt;
  }
  const Thing described = describe(*id, class_id, spawn);
  if (kind.motion == Motion::controlled) {
    add_walker(described, kind.walker);
  } else {
    systems_->free_bodies.begin(systems_->things.add(described));
  }
  if (spawn.object != no_object) systems_->fields.set({*id, slot::object}, spawn.object + 1);
  systems_->disturb(*id);
  return id;
}

Thing World::describe(BodyId id, ClassId class_id, const ThingSpawn& spawn) const {
  const ThingClass& kind = (*classes())[class_id];
  Thing described{{.id = id,
                   .position = spawn.position,
                   .velocity = kind.motion == Motion::fixed ? Vec2{} : spawn.velocity,
                   .angle = spawn.angle,
                   .size = spawn.size.value_or(kind.size),
                   .spin = kind.motion == Motion::fixed ? 0 : spawn.spin,
                   .class_id = class_id,
                   .owner = spawn.owner < max_players ? spawn.owner : no_body}};
  require(classes()->describe(described), "a thing's class must be one of the room's");
  check_body(described);
  described.velocity = limited(described.velocity);
  return described;
}

void World::keep_ids_for_launches() { systems_->things.keep_ids_for_launches(); }

void World::add_walker(Thing described, PlayerSettings walker) {
  walker.width = described.size.x;
  walker.height = described.size.y;
  walker.collide = false;
  require(within(described.size, 8) && std::min(walker.width, walker.height) >= 0.1F,
          "a walker's sides must be between 0.1 and 8 m");
  described.angle = described.spin = 0;
  Thing& thing = systems_->things.add(described);
  systems_->characters.add(thing.id);
  systems_->characters.tune(thing.id, walker);
  systems_->players.warp(thing, thing.position);
  make_precise(thing);
}

void World::remove(BodyId id) { systems_->remove(id); }

void World::vacate(PlayerId id) {
  remove(id);
  // The count goes on, so that no two things ever have the same id and generation.
  const std::int64_t launches = fields().number({id, slot::launches});
  systems_->fields.clear(id);
  systems_->fields.set({id, slot::launches}, launches);
  systems_->devices.forget(id);
  systems_->fields.disown(id);
  for (const Thing& thing : bodies()) {
    if (thing.owner == id) systems_->things[thing.id].owner = no_body;
  }
}

void World::set_input(BodyId id, const PlayerInput& input) {
  const Thing* thing = find(id);
  if (thing == nullptr || thing->motion != Motion::controlled) return;
  Character& character = systems_->characters[id];
  character.buttons = low_buttons(input);
  character.stick_x = allowed(input, settings().input).stick_x;
}

void World::step() {
  systems_->step();
  for (const Schedule::Due& due : systems_->schedule.take(tick() + 1)) apply(due.id, due.change);
  if (on_broken_invariant == nullptr) return;
  if (const char* broken = broken_invariant()) on_broken_invariant(broken);
}

void World::teleport(BodyId id, Vec2 position) {
  check_position(position);
  Thing* thing = systems_->things.find(id);
  if (thing == nullptr) return;
  systems_->disturb(id);
  if (thing->motion != Motion::controlled) return systems_->free_bodies.teleport(*thing, position);
  systems_->players.teleport(*thing, position);
  make_precise(*thing);
}

void World::warp(PlayerId id, Vec2 position) {
  check_position(position);
  systems_->players.warp(systems_->things[id], position);
  make_precise(systems_->things[id]);
}

void World::push(BodyId id, Vec2 velocity_change) {
  check_velocity(velocity_change);
  Thing* thing = systems_->things.find(id);
  if (thing == nullptr || thing->has(body_flag::frozen) || thing->motion == Motion::fixed) return;
  if (thing->motion != Motion::controlled) {
    return systems_->dynamics.free_bodies().push(id, velocity_change);
  }
  push_player(*thing, velocity_change);
  make_precise(*thing);
}

void World::set_velocity(BodyId id, Vec2 velocity, float spin) {
  check_velocity(velocity);
  check_spin(spin);
  Thing* thing = systems_->things.find(id);
  if (thing == nullptr || thing->has(body_flag::frozen) || thing->motion == Motion::fixed) return;
  push(id, limited(velocity) - thing->velocity);
  if (thing->motion != Motion::controlled) systems_->dynamics.free_bodies().set_spin(id, spin);
}

void World::set_field(FieldKey key, FieldEntry entry) {
  systems_->fields.set(key, std::move(entry));
}

void World::schedule(BodyId id, const ScheduledChange& change) {
  if (change.push) check_velocity(*change.push);
  require(change.tick <= tick() + max_schedule_ticks, "a scheduled tick is too far ahead");
  // A device's state at one tick is what the next is simulated with.
  const Tick from = std::max(change.tick, tick() + 1) - 1;
  const std::uint32_t device = id - first_device;
  if (device < level().level.devices.size() && change.active) {
    systems_->devices.turn(device, {.active = *change.active, .from = from});
    systems_->settle_devices();
  } else if (find(id) != nullptr) {
    systems_->schedule.add(id, change);
    if (from == tick()) apply(id, change);
  }
}

void World::apply(BodyId id, const ScheduledChange& change) {
  if (change.frozen) set_frozen(id, *change.frozen);
  // In a client, the number has come from a packet.
  if (change.push && is_velocity(*change.push)) push(id, *change.push);
}

/// Follows a change to a thing's flags or size.
void World::refit(Thing& thing) {
  if (thing.motion != Motion::controlled) return systems_->free_bodies.move_out(thing);
  systems_->players.move_out(thing);
  make_precise(thing);
}

void World::set_frozen(BodyId id, bool frozen) {
  Thing* thing = systems_->things.find(id);
  if (thing == nullptr || thing->has(body_flag::frozen) == frozen) return;
  set_flag(*thing, body_flag::frozen, frozen);
  thing->flags &= ~(body_flag::dashing | body_flag::wall_sliding);
  thing->velocity = {};
  thing->spin = 0;
  ControllerState state = ControllerState::of(*thing);
  state.dash_ticks = 0;
  state.set_base_velocity({});
  state.store(*thing);
  refit(*thing);
}

void World::set_pass_through(BodyId id, bool pass_through) {
  Thing* thing = systems_->things.find(id);
  if (thing == nullptr) return;
  set_mark(*thing, ControllerState::pass_through, pass_through);
  const bool was_passing = thing->has(body_flag::passing_through);
  const bool passing = pass_through || (was_passing && systems_->placement.depth(*thing) > graze_m);
  if (passing == was_passing) return;
  set_flag(*thing, body_flag::passing_through, passing);
  refit(*thing);
}

const PlayerSettings& World::player_settings(PlayerId id) const {
  return systems_->characters[id].settings;
}

void World::set_player_settings(PlayerId id, const PlayerSettings& settings) {
  checked({.player = settings});
  Thing* player = systems_->things.find(id);
  if (player == nullptr || !player->is_player()) return;
  systems_->characters.tune(id, settings);
  const Vec2 size{settings.width, settings.height};
  if (size == player->size) return;
  player->position.y += (size.y - player->size.y) / 2;
  player->size = size;
  refit(*player);
}

void World::respawn(PlayerId id) {
  Thing* player = systems_->things.find(id);
  if (player == nullptr || !player->is_player()) return;
  systems_->players.respawn(*player);
  make_precise(*player);
}

Tick World::tick() const { return systems_->scenery.tick; }
std::span<const Thing> World::bodies() const { return systems_->things.all(); }
const Thing* World::find(BodyId id) const { return systems_->things.find(id); }
const Thing* World::find(ThingId id) const { return systems_->things.find(id); }
std::span<const Event> World::events() const { return systems_->events.published(); }
std::span<const SensorChange> World::sensor_changes() const { return systems_->sensors.changes(); }
std::span<const ThingContact> World::contacts() const { return systems_->contacts.begun(); }
std::uint64_t World::ghost_contacts() const { return systems_->dynamics.ghost_count(); }
std::size_t World::waiting_bodies() const { return systems_->dynamics.waiting_count(); }
const CompiledLevel& World::level() const { return systems_->scenery.compiled(); }
const Settings& World::settings() const { return systems_->settings; }

const SharedClasses& World::classes() const { return systems_->classes; }
const FieldTable& World::fields() const { return systems_->fields; }
StateView World::view() const { return {level(), *classes(), fields(), settings().tick_rate}; }

std::optional<CastHit> World::cast_on_scenery(const Convex& shape, Vec2 move, BodyId ignore) const {
  return cast_on(systems_->scenery, shape, move, ignore);
}

std::vector<BodyId> World::scenery_in(const Convex& area) const {
  return parts_in(systems_->scenery, area);
}

std::uint64_t World::hash() const {
  std::uint64_t hash = tick() ^ fields().hash();
  const auto mix = [&hash](std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32U;
  };
  for (const Thing& body : bodies()) {
    for (const Vec2 vector :
         {body.position, body.velocity, body.size, Vec2{body.angle, body.spin}}) {
      mix(std::bit_cast<std::uint64_t>(vector));
    }
    mix(std::bit_cast<std::uint64_t>(
        std::array<std::uint16_t, 4>{body.id, body.flags, body.warps, body.tag}));
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 3>>(body.motor)) {
      mix(word);
    }
  }
  return hash;
}

}  // namespace seamless::sim
