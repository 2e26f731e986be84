#include "sim/world/systems.hpp"

#include <new>
#include <utility>

#include <sys/mman.h>

#include "sim/character/controller_state.hpp"

namespace seamless::sim {

World::Systems::Systems(SharedLevel level, const Settings& room_settings, Tick first_tick,
                        SharedClasses room_classes)
    : settings(room_settings),
      classes(std::move(room_classes)),
      scenery(std::move(level), settings.tick_rate, first_tick),
      things(8 + scenery.level().crates.size()),
      placement(scenery, settings.physics.eject_radius),
      dynamics(box2d, things, scenery, settings),
      characters(things, scenery, dynamics, placement, events, settings),
      players(scenery.level(), placement, events),
      free_bodies(dynamics.free_bodies(), placement, events),
      triggers(things, scenery, dynamics.free_bodies(), players, events) {}

// Most of it is Box2D's 100 KiB of scratch space, which few rooms touch. On pages of its own that
// stays untouched, whereas a heap that rooms come and go in ends up with all of it resident.
void* World::Systems::operator new(std::size_t size) {
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return pages;
}

void World::Systems::operator delete(void* pages) { munmap(pages, sizeof(Systems)); }

void World::Systems::step() {
  ++scenery.tick;
  characters.before_step();
  const std::span<const BodyId> moved = dynamics.step();
  characters.after_step();
  for (const BodyId id : moved) free_bodies.keep_in_play(things[id]);

  triggers.notice_touches(characters.all());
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
  events.publish(scenery.tick);
}

void World::Systems::meet_fate(Character& character) {
  Thing& player = things[character.id];
  if (character.turn.crushed) return players.kill(player, EventType::crushed);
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
