#include "sim/rules/room_state.hpp"

#include <stdexcept>
#include <utility>

namespace seamless::sim {
namespace {

World make_world(const MatchDefinition& definition, const SharedLevel& level, Tick tick) {
  return {level, resolve_settings(definition.mode, definition.settings, level->level.settings),
          tick, classes_on(*level, definition.mode.classes)};
}

}  // namespace

Room::State::State(MatchDefinition match_definition)
    : definition(std::move(match_definition)),
      options(resolve_options(definition.mode, definition.settings)),
      random(definition.seed),
      level(definition.level),
      world(make_world(definition, level, definition.first_tick)) {}

SharedLevel Room::State::next_level() const {
  if (!definition.playlist) return level;
  SharedLevel first;
  for (const SharedLevel& candidate : *definition.playlist) {
    if (!objection(definition.mode, candidate->level).empty()) continue;
    if (candidate->level.name > level->level.name) return candidate;
    if (!first) first = candidate;
  }
  return first ? first : level;
}

void Room::State::start_level(const SharedLevel& next) {
  // Clients and replays learn of one level a tick, and would miss the one in between.
  if (level_started) throw std::logic_error("the rules started two levels in one tick");
  world = make_world(definition, next, world.tick());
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
