#include "sim/character/characters.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/character/conclusion.hpp"
#include "sim/character/controller.hpp"
#include "sim/core/trigonometry.hpp"

namespace seamless::sim {

Characters::Characters(ThingStore& things, Scenery& scenery, Dynamics& dynamics,
                       const Placement& placement, EventLog& events, const Settings& settings)
    : things_(things),
      dynamics_(dynamics),
      events_(events),
      settings_(settings),
      gatherer_(things, scenery, dynamics.free_bodies(), characters_, 1.0F / settings.tick_rate),
      weights_(things, dynamics.free_bodies(), placement, settings),
      swept_(things, gatherer_, dynamics, weights_, settings),
      rigid_(things, gatherer_, dynamics, settings) {
  constexpr std::size_t usual_players = 8;
  characters_.reserve(usual_players);
  order_.reserve(usual_players);
}

void Characters::add(BodyId id) {
  const auto place = std::ranges::lower_bound(characters_, id, {}, &Character::id);
  characters_.insert(place,
                     {.id = id, .vicinity = Vicinity(settings_.level.merge_tiles ? 32 : 96)});
  order_.resize(characters_.size());
  tune(id, settings_.player);
}

void Characters::remove(BodyId id) {
  const auto place = std::ranges::lower_bound(characters_, id, {}, &Character::id);
  weights_.lift(id);
  dynamics_.remove_character(id);
  characters_.erase(place);
  order_.resize(characters_.size());
}

void Characters::tune(BodyId id, const PlayerSettings& settings) {
  Character& character = (*this)[id];
  if (settings.rigid != character.settings.rigid) weights_.lift(id);
  character.settings = settings;
  character.least_ground_normal_y =
      direction_of((settings.max_slope_degrees + slope_leeway_degrees) * half_turn / 180).x;
}

Character& Characters::operator[](BodyId id) {
  // In a room with no empty seat, which is the usual case, a player is at its own id.
  if (id < characters_.size() && characters_[id].id == id) return characters_[id];
  return *std::ranges::lower_bound(characters_, id, {}, &Character::id);
}

std::span<Character> Characters::players() {
  const auto is_player = [](const Character& character) { return character.id < max_players; };
  return {characters_.begin(), std::ranges::partition_point(characters_, is_player)};
}

/// Without the filter, a swept player loses its sweep too, and is left to Box2D.
Mover& Characters::mover_of(const Character& character) {
  if (character.settings.rigid || !settings_.physics.ghost_filter) return rigid_;
  return swept_;
}

void Characters::sort_turns() {
  std::iota(order_.begin(), order_.end(), 0);
  const auto collides = [](const Character& character) { return character.settings.collide; };
  if (std::ranges::none_of(characters_, collides)) return;
  std::ranges::sort(order_, {}, [this](std::uint16_t place) {
    return std::pair(things_[characters_[place].id].position.y, place);
  });
}

void Characters::before_step() {
  sort_turns();
  for (Character& character : characters_) character.turn = {things_[character.id].position};
  for (const std::uint16_t place : order_) {
    Character& character = characters_[place];
    Thing& thing = things_[character.id];
    character.turn.neighbours =
        gatherer_.gather(character, reach_of(thing, character, settings_), Moment::tick_start);
    Tracer tracer(gatherer_.around(), character.settings.nudge, settings_.tick_rate);
    const Hit ground = decide(thing, character, tracer, settings_, events_);
    mover_of(character).plan(thing, character, tracer, ground);
  }
  for (const std::uint16_t place : order_) {
    Character& character = characters_[place];
    mover_of(character).hand_over(things_[character.id], character);
  }
}

void Characters::after_step() {
  for (const Character& character : characters_) {
    if (character.turn.intent.gait == Intent::Gait::still) continue;
    things_[character.id].position = mover_of(character).arrival(character);
  }
  for (const std::uint16_t place : order_) {
    Character& character = characters_[place];
    Thing& thing = things_[character.id];
    if (character.turn.intent.gait != Intent::Gait::still) {
      mover_of(character).finish(thing, character);
    }
    end_turn(thing, character, settings_);
  }
}

}  // namespace seamless::sim
