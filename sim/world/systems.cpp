#include "sim/world/systems.hpp"

#include <algorithm>
#include <utility>

#include "sim/character/controller_state.hpp"
#include "sim/core/platform.hpp"

namespace seamless::sim {
namespace {

bool can_sense(const ThingClass& kind) {
  return kind.name != "player" && (kind.sensor || kind.motion == Motion::controlled);
}

}  // namespace

World::Systems::Systems(SharedLevel level, const Settings& room_settings, Tick first_tick,
                        SharedClasses room_classes)
    : settings(room_settings),
      classes(std::move(room_classes)),
      scenery(std::move(level), settings.tick_rate, first_tick),
      things(8 + scenery.level().crates.size()),
      placement(scenery, settings.physics.eject_radius),
      dynamics(box2d, things, scenery, *classes, settings),
      characters(things, scenery, dynamics, placement, events, settings),
      players(scenery.level(), placement, events, losses),
      free_bodies(things, dynamics.free_bodies(), placement, events, *classes, losses),
      triggers(things, scenery, dynamics.free_bodies(), players, events),
      has_devices(!scenery.level().devices.empty() || !scenery.level().moving_hazards.empty()),
      has_sensors(std::ranges::any_of(classes->declared(), can_sense)),
      reports_contacts(std::ranges::any_of(classes->declared(), &ThingClass::reports_contacts)),
      schedule(fields),
      devices(scenery, fields),
      device_triggers(devices, fields, things, scenery, dynamics.free_bodies(), placement, events,
                      settings.tick_rate),
      device_effects(devices, things, scenery, dynamics.free_bodies(), players, free_bodies, events,
                     settings.tick_rate),
      sensors(things, dynamics.free_bodies()),
      contacts(things, dynamics.free_bodies()) {}

// Most of it is Box2D's 100 KiB of scratch space, which few rooms touch. On pages of its own that
// stays untouched, whereas a heap that rooms come and go in ends up with all of it resident.
void* World::Systems::operator new(std::size_t size) { return allocate_pages(size); }

void World::Systems::operator delete(void* pages) { free_pages(pages, sizeof(Systems)); }

void World::Systems::step() {
  if (has_devices) {
    device_triggers.notice_dashes(characters.players());
    settle_devices();
    device_effects.blow(characters.all());
  }
  ++scenery.tick;
  characters.before_step();
  const std::span<const Move> moves = dynamics.step();
  characters.after_step();

  if (has_sensors) sensors.update(characters.all(), moves);
  if (reports_contacts) contacts.update(characters.all(), moves, dynamics.presses());
  if (has_devices) device_triggers.notice_moves(characters.all(), moves);
  for (const Move& move : moves) free_bodies.keep_in_play(things[move.id]);

  triggers.notice_touches(characters.players());
  for (const Character& character : characters.all()) {
    if (character.turn.struck == no_body) continue;
    knock_back(things[character.id], things[character.turn.struck],
               character.settings.dash_knockback, settings.tick_rate);
  }
  for (Character& character : characters.all()) {
    Thing& player = things[character.id];
    if (!player.has(body_flag::frozen)) meet_fate(character);
    player.velocity = limited(player.velocity);
    make_precise(player);
  }
  for (const auto& [id, lasting] : lasting_settings) {
    if (things.find(id) != nullptr) characters.tune(id, lasting);
  }
  lasting_settings.clear();
  if (has_devices) settle_devices();
  remove_losses();
  events.publish(scenery.tick);
}

void World::Systems::settle_devices() {
  for (const std::uint32_t device : devices.settle()) {
    device_effects.follow_turn(device, characters.all());
  }
}

void World::Systems::remove(BodyId id) {
  const Thing* thing = things.find(id);
  if (thing == nullptr) return;
  if (thing->motion == Motion::controlled) {
    characters.remove(id);
  } else {
    dynamics.free_bodies().remove(id);
  }
  if (!thing->is_player()) fields.clear(id);
  contacts.forget(id);
  things.remove(id, scenery.tick);
}

void World::Systems::disturb(BodyId id) {
  if (has_sensors) sensors.disturb(id);
  if (has_devices) device_effects.wake_if_concerned(id);
}

void World::Systems::remove_losses() {
  for (const Loss& loss : losses) {
    const Thing* thing = things.find(loss.id);
    if (thing == nullptr) continue;
    events.raise(loss.cause, *thing);
    remove(thing->id);
  }
  losses.clear();
}

void World::Systems::meet_fate(Character& character) {
  Thing& player = things[character.id];
  if (character.turn.crushed) return players.kill(player, EventType::crushed);
  if (has_devices && device_effects.hurts(character)) return players.kill(player, EventType::died);
  triggers.notice_zones(character);
  if (placement.is_lost(player)) {
    players.kill(player, EventType::died);
  } else if (player.has(body_flag::passing_through) &&
             !has_mark(player, ControllerState::pass_through) &&
             placement.depth(player) <= graze_m) {
    set_flag(player, body_flag::passing_through, false);
  }
}

}  // namespace seamless::sim
