#include "prediction/neighbours.hpp"

#include <algorithm>

#include "sim/core/launches.hpp"

namespace seamless::client {
namespace {

using protocol::Entity;

/// Bodies within this are simulated however short the lead, which covers those drawn predicted.
constexpr float least_reach_m = 6;
/// Bounds the cost of a reconciliation in a crowd: the more ticks it spans, the fewer of the
/// nearest bodies it takes along.
constexpr std::size_t neighbour_ticks = 160;
constexpr std::size_t least_neighbours = 6;
constexpr std::size_t most_neighbours = 24;

/// To the nearest that any part of `other` can be, if it is larger than a crate.
float distance_m(const Entity& other, const Entity& own) {
  constexpr float unit = 1.0F / protocol::position_units_per_metre;
  const auto apart = [](double from, double to) { return static_cast<float>(to - from); };
  const float half_span = static_cast<float>(std::max(other.width, other.height)) / 2 * unit;
  return sim::length({apart(other.x, own.x), apart(other.y, own.y)}) * unit -
         std::max(half_span - 1, 0.0F);
}

/// Only the server knows a walker's buttons, and nothing runs into a walker or a sensor.
bool can_be_touched(const Entity& entity, const sim::ClassCatalogue& classes) {
  if (entity.id < sim::max_players) return true;
  if (entity.class_id >= classes.all().size()) return false;
  const sim::ThingClass& kind = classes[entity.class_id];
  return !kind.sensor && kind.motion != sim::Motion::controlled;
}

bool can_be_launched(const Entity& entity, const sim::ClassCatalogue& classes) {
  return entity.class_id < classes.all().size() &&
         classes[entity.class_id].motion != sim::Motion::controlled;
}

}  // namespace

void choose_neighbours(const protocol::Frame& frame, const Entity& own,
                       const sim::PlayerSettings& settings, const sim::World& world, sim::Tick lead,
                       bool has_abilities, std::vector<const Entity*>& chosen) {
  const float lead_s = static_cast<float>(lead) / static_cast<float>(world.settings().tick_rate);
  const float reach_m = least_reach_m + 2 * settings.run_speed * lead_s;
  chosen.clear();
  for (const Entity& entity : frame.entities) {
    if (&entity != &own && distance_m(entity, own) < reach_m &&
        can_be_touched(entity, *world.classes())) {
      chosen.push_back(&entity);
    }
  }
  // Players that pass through this one matter only for what they push or hold down, or to
  // abilities.
  const sim::DeviceIndex& devices = world.level().devices;
  const bool any_thing = !chosen.empty() && chosen.back()->id >= sim::max_players;
  if (!settings.collide && !has_abilities && !any_thing && !devices.concerns_bodies())
    chosen.clear();

  const std::size_t most =
      std::clamp<std::size_t>(neighbour_ticks / (lead + 1), least_neighbours, most_neighbours);
  if (chosen.size() > most) {
    std::ranges::nth_element(chosen, chosen.begin() + most, {},
                             [&](const Entity* entity) { return distance_m(*entity, own); });
    chosen.resize(most);
  }
  for (std::size_t place = 0, count = chosen.size(); place < count; ++place) {
    for (const sim::BodyId id : devices.group_of(chosen[place]->id)) {
      const Entity* partner = frame.find(id);
      if (partner != nullptr && partner->generation == 0) chosen.push_back(partner);
    }
  }
  for (const Entity& entity : frame.entities) {
    if (has_abilities && sim::is_launched_by(own.id, entity.id) &&
        can_be_launched(entity, *world.classes()))
      chosen.push_back(&entity);
  }
  chosen.push_back(&own);
  std::ranges::sort(chosen, {}, &Entity::id);
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
}

}  // namespace seamless::client
