#include "sim/rules/room_state.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "sim/rules/mode_scripts.hpp"

namespace seamless::sim {
namespace {

World make_world(const MatchDefinition& definition, const SharedLevel& level, Tick tick) {
  World world(level, resolve_settings(definition.mode, definition.settings, level->level.settings),
              tick, classes_on(*level, definition.mode.classes));
  if (abilities_hash(definition.mode)) world.keep_ids_for_launches();
  return world;
}

PoseHistory history_for(const Settings& settings) {
  return PoseHistory(std::lround(settings.input.rewind * settings.tick_rate));
}

/// Copies the players' declared fields, and returns how many there are.
std::size_t carry_fields_over(const World& from, World& to) {
  const std::size_t count = (*to.classes())[player_class].fields.size();
  for (PlayerId id = 0; id < max_players; ++id) {
    for (Slot place = 0; place < count; ++place) {
      if (const FieldEntry* entry = from.fields().find({id, place}))
        to.set_field({id, place}, *entry);
    }
  }
  return to.fields().size();
}

}  // namespace

void check_limit(std::string_view what, std::size_t amount, std::size_t most) {
  if (amount <= most) return;
  throw std::length_error(fmt::format("{}: {} is over the limit of {}", what, amount, most));
}

Room::State::State(MatchDefinition match_definition)
    : definition(std::move(match_definition)),
      options(resolve_options(definition.mode, definition.settings)),
      random(definition.seed),
      level(definition.level),
      world(make_world(definition, level, definition.first_tick)),
      history(history_for(world.settings())) {}

SharedLevel Room::State::next_level() const {
  if (!definition.playlist) return level;
  const SharedLevel next = level_after(definition.mode, *definition.playlist, level->level);
  return next ? next : level;
}

void Room::State::seat(const Player& player) {
  players.insert(std::ranges::lower_bound(players, player.id, {}, &Player::id), player);
  news.push_back({PlayerJoined{player}});
  rules->on_join(room, player);
}

void Room::State::unseat(PlayerId id) {
  const auto found = std::ranges::find(players, id, &Player::id);
  if (found == players.end()) return;
  const Player player = std::move(*found);
  players.erase(found);
  world.vacate(id);
  tuned.erase(id);
  // The next holder of the seat may join in this very step, and must not get these.
  std::erase_if(news, [&](const News& entry) { return entry.recipient == id; });
  news.push_back({PlayerLeft{id}});
  rules->on_leave(room, player);
}

void Room::State::start_level(const SharedLevel& next) {
  // Clients and replays learn of one level a tick, and would miss the one in between.
  if (level_started) throw std::logic_error("the rules started two levels in one tick");
  World fresh = make_world(definition, next, world.tick());
  set_fields = carry_fields_over(world, fresh);
  world = std::move(fresh);
  history = history_for(world.settings());
  timers.clear();
  level = next;
  level_started = true;
  ++stage;
  tuned.clear();
  // Clients hear of the new stage ahead of this step's news, and would apply these to it.
  std::erase_if(news, [](const News& entry) {
    return std::holds_alternative<Event>(entry.item) ||
           std::holds_alternative<PlayerTuned>(entry.item);
  });
}

}  // namespace seamless::sim
