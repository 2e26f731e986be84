#include "sim/world/world.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "sim/character/controller_state.hpp"
#include "sim/core/input.hpp"
#include "sim/level/validate.hpp"
#include "sim/world/systems.hpp"

namespace seamless::sim {
namespace {

/// A removed body's id names nothing for this long, unless the room has no other to give.
constexpr Tick id_rest_s = 5;

void require(bool condition, const char* otherwise) {
  if (!condition) throw std::invalid_argument(otherwise);
}

bool within(Vec2 vector, float limit) {
  return std::abs(vector.x) <= limit && std::abs(vector.y) <= limit;
}

void check_position(Vec2 position) {
  require(within(position, 2 * level_limit::coordinate_m),
          "a position must be a number within 32 km of the origin");
}

void check_velocity(Vec2 velocity) {
  require(within(velocity, 1e6F), "a velocity must be a number of at most 1,000,000 m/s");
}

void check(const Body& body) {
  check_position(body.position);
  check_velocity(body.velocity);
  require(body.id < max_bodies, "a body's id must be below 1024");
  require(std::abs(body.angle) <= 1000, "an angle must be a number of at most 1000 radians");
  require(std::abs(body.spin) <= 1000, "a spin must be a number of at most 1000 radians a second");
  require(body.shape != ShapeKind::circle || body.size.x == body.size.y,
          "a circle must be as high as it is wide");
  // The leeway is for a snapshot's rounding.
  require(within(body.size, level_limit::largest_crate_m) &&
              std::min(body.size.x, body.size.y) >= 0.9F * level_limit::smallest_crate_m,
          "a body's sides must be between 0.05 and 100 m");
}

const Settings& checked(const Settings& settings) {
  try {
    validate(settings);
  } catch (const SettingError& error) {
    throw std::invalid_argument(error.what());
  }
  return settings;
}

Thing thing_for(const Crate& crate, BodyId id) {
  const Thing thing{{.id = id,
                     .position = crate.position,
                     .angle = crate.angle,
                     .size = crate.size,
                     .tag = crate.tag}};
  check(thing);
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
    systems_->free_bodies.begin(systems_->things.add(thing_for(crate, id++)));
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
  if (position) {
    systems_->players.warp(player, *position);
  } else {
    systems_->players.put_on_spawn(player);
  }
  make_precise(player);
}

std::optional<BodyId> World::add_crate(const Crate& crate) {
  const Tick rest = id_rest_s * settings().tick_rate;
  const std::optional<BodyId> id = systems_->things.unused_id(std::max(tick(), rest) - rest);
  if (id) systems_->free_bodies.begin(systems_->things.add(thing_for(crate, *id)));
  return id;
}

void World::remove(BodyId id) {
  const Thing* thing = find(id);
  if (thing == nullptr) return;
  if (thing->motion == Motion::controlled) {
    systems_->characters.remove(id);
  } else {
    systems_->dynamics.free_bodies().remove(id);
  }
  systems_->things.remove(id, tick());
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
  if (on_broken_invariant == nullptr) return;
  if (const char* broken = broken_invariant()) on_broken_invariant(broken);
}

void World::teleport(BodyId id, Vec2 position) {
  check_position(position);
  Thing* thing = systems_->things.find(id);
  if (thing == nullptr) return;
  if (thing->motion == Motion::free) return systems_->free_bodies.teleport(*thing, position);
  systems_->players.teleport(*thing, position);
  make_precise(*thing);
}

void World::push(BodyId id, Vec2 velocity_change) {
  check_velocity(velocity_change);
  Thing* thing = systems_->things.find(id);
  if (thing == nullptr || thing->has(body_flag::frozen)) return;
  if (thing->motion == Motion::free)
    return systems_->dynamics.free_bodies().push(id, velocity_change);
  push_player(*thing, velocity_change);
  make_precise(*thing);
}

/// Follows a change to a thing's flags or size.
void World::refit(Thing& thing) {
  if (thing.motion == Motion::free) return systems_->free_bodies.move_out(thing);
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

void World::restore(const Thing& state) {
  check(state);
  Thing restored = state;
  restored.motion = state.is_player() ? Motion::controlled : Motion::free;
  if (state.is_player()) restored.class_id = player_class;
  // The leeway is for a snapshot's rounding.
  if (length(state.velocity) > max_speed_m_s + 0.5F) restored.velocity = limited(state.velocity);
  Thing* thing = systems_->things.find(state.id);
  if (restored.motion == Motion::free) {
    if (thing == nullptr) return systems_->free_bodies.adopt(systems_->things.add_copy(restored));
    if (std::exchange(*thing, restored) != restored)
      systems_->dynamics.free_bodies().reload(state.id);
    return;
  }

  if (thing == nullptr) {
    thing = &systems_->things.add_copy(restored);
    systems_->characters.add(state.id);
  }
  // A snapshot rounds the size too, and the settings know it exactly.
  const PlayerSettings& settings = systems_->characters[state.id].settings;
  const Vec2 size{settings.width, settings.height};
  if (within(state.size - size, 0.02F)) restored.size = size;
  restored.shape = ShapeKind::box;
  restored.angle = restored.spin = 0;
  recover_precision(restored);
  *thing = restored;
}

void World::set_tick(Tick tick) { systems_->scenery.tick = tick; }
Tick World::tick() const { return systems_->scenery.tick; }
std::span<const Thing> World::bodies() const { return systems_->things.all(); }
const Thing* World::find(BodyId id) const { return systems_->things.find(id); }
const Thing* World::find(ThingId id) const { return systems_->things.find(id); }
std::span<const Event> World::events() const { return systems_->events.published(); }
std::uint64_t World::ghost_contacts() const { return systems_->dynamics.ghost_count(); }
std::size_t World::waiting_bodies() const { return systems_->dynamics.waiting_count(); }
const CompiledLevel& World::level() const { return systems_->scenery.compiled(); }
const Settings& World::settings() const { return systems_->settings; }

const SharedClasses& World::classes() const { return systems_->classes; }
const FieldTable& World::fields() const { return systems_->fields; }
StateView World::view() const { return {level(), *classes(), fields(), settings().tick_rate}; }

std::uint64_t World::hash() const {
  std::uint64_t hash = tick();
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
