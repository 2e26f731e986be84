#include "sim/world/device_triggers.hpp"

#include <algorithm>
#include <cmath>

#include "sim/character/controller.hpp"
#include "sim/character/controller_state.hpp"
#include "sim/collision/convex.hpp"

namespace seamless::sim {

bool DeviceTriggers::acts(BodyId id) const {
  return !only_player_ || id == *only_player_ || id >= max_players;
}

Tick DeviceTriggers::after(float seconds, Tick start) const {
  return start + std::max(1, ticks_in(seconds, tick_rate_));
}

Tick DeviceTriggers::back_after(float seconds, Tick start) const {
  return seconds > 0 ? after(seconds, start) : never;
}

/// For a kind of pickup that the level lacks, this is a key that is never set.
FieldKey DeviceTriggers::carried_key(PlayerId player, const LevelDevice& device) const {
  const auto kind = scenery_.compiled().devices.find_kind(device.kind);
  return kind ? FieldKey{player, static_cast<Slot>(slot::carried + *kind)} : FieldKey{};
}

bool DeviceTriggers::may_press(const Thing& thing, const LevelDevice& device) const {
  if (thing.is_player()) {
    return device.kind.empty() || fields_.number(carried_key(thing.id, device)) > 0;
  }
  return device.hold && device.kind.empty() && thing.motion != Motion::fixed &&
         !bodies_.class_of(thing).sensor;
}

bool DeviceTriggers::holds(const Thing& thing, std::uint32_t device) const {
  const Convex body = Convex::of(thing);
  const auto touches = [&](const Polygon& shape) { return sweep(body, {}, {shape}).has_value(); };
  return may_press(thing, devices_[device]) &&
         std::ranges::any_of(devices_[device].shapes, touches);
}

void DeviceTriggers::notice_dashes(std::span<const Character> players) {
  for (const Character& character : players) {
    Thing probe = things_[character.id];
    const float dash = coming_dash(probe, character, tick_rate_);
    if (dash == 0 || !acts(probe.id) || probe.has(body_flag::passing_through)) continue;
    placement_.sweep(probe, {dash, 0});
    probe.position.x += std::copysign(seam_height_m, dash);
    // The floor that it dashes along is not in its way.
    probe.size.y -= 2 * seam_height_m;
    for (const std::uint32_t index : scenery_.pieces_in(bounds_of(probe))) {
      const DeviceIndex::Part* part = scenery_.part(index);
      if (part == nullptr || devices_[part->device].role != Role::breakable ||
          Obstacle(part->piece.shape, probe.position, probe.size * 0.5F).depth({}) <= graze_m) {
        continue;
      }
      devices_.turn(part->device,
                    {.active = false,
                     .from = scenery_.tick,
                     .until = back_after(devices_[part->device].respawn, scenery_.tick),
                     .by = probe.id});
    }
  }
}

void DeviceTriggers::notice_moves(std::span<Character> characters, std::span<const Move> moves) {
  release_switches(characters);
  for (Character& character : characters) {
    if (acts(character.id)) notice_character(character);
  }
  if (!scenery_.compiled().devices.concerns_bodies()) return;
  for (const Move& move : moves) {
    for (const std::uint32_t device : scenery_.device_areas_in(bodies_.bounds(move.id))) {
      if (devices_[device].hold) press(things_[move.id], device, false);
    }
  }
}

void DeviceTriggers::notice_character(Character& character) {
  const Thing& thing = things_[character.id];
  if (thing.has(body_flag::frozen)) return;
  const Vec2 start = character.turn.start;
  const Box swept = enclose(Box::around(start, thing.size), bounds_of(thing)).grown(seam_height_m);
  for (const Vicinity::Entry& entry : character.vicinity.covering(swept, scenery_, bodies_)) {
    if (!overlap(entry.bounds, swept)) continue;
    if (entry.kind == Vicinity::Kind::piece) notice_floor(thing, entry);
    if (entry.kind != Vicinity::Kind::device) continue;
    const Crossing crossing =
        entry.obstacle(start, thing.size * 0.5F).cross({}, thing.position - start, graze_m);
    if (!crossing.is_within_move()) continue;
    if (entry.role == Role::pickup && thing.is_player()) take(thing, entry.index);
    if (entry.role == Role::switch_zone) press(thing, entry.index, crossing.enter >= 0);
  }
}

void DeviceTriggers::notice_floor(const Thing& player, const Vicinity::Entry& piece) {
  const DeviceIndex::Part* part = scenery_.part(piece.index);
  if (part == nullptr || !player.is_player() || !player.has(body_flag::grounded)) return;
  const LevelDevice& floor = devices_[part->device];
  if (floor.role != Role::crumble || devices_.window(part->device).is_ahead_of(scenery_.tick)) {
    return;
  }
  const Obstacle obstacle = piece.obstacle(player.position, player.size * 0.5F);
  if (obstacle.depth({0, -seam_height_m}) <= graze_m || obstacle.depth({}) >= seam_height_m) return;
  const Tick gone = after(floor.delay, scenery_.tick);
  devices_.turn(
      part->device,
      {.active = false, .from = gone, .until = back_after(floor.respawn, gone), .by = player.id});
}

void DeviceTriggers::take(const Thing& player, std::uint32_t pickup) {
  const LevelDevice& drawn = devices_[pickup];
  if (!devices_.take(pickup, player.id, back_after(drawn.respawn, scenery_.tick))) return;
  const FieldKey count = carried_key(player.id, drawn);
  fields_.set(count, static_cast<std::int64_t>(static_cast<Tick>(fields_.number(count)) + 1));
  events_.raise(EventType::pickup, player, pickup);
}

void DeviceTriggers::press(const Thing& thing, std::uint32_t device, bool has_just_entered) {
  const LevelDevice& drawn = devices_[device];
  if (drawn.hold ? !holds(thing, device) : !may_press(thing, drawn)) return;
  const Tick now = scenery_.tick;
  const DeviceWindow on = devices_.window(device);
  const bool is_timed = !drawn.hold && drawn.time > 0;
  const bool lacks_holder = drawn.hold && devices_.turned_by(device) == no_body;
  if (on.contains(now) && !(is_timed && has_just_entered) && !lacks_holder) return;
  devices_.turn(device, {.active = true,
                         .from = now,
                         .until = is_timed ? after(drawn.time, now) : never,
                         .by = thing.id});
  if (!on.contains(now) && !on.contains(now - 1)) events_.raise(EventType::switched, thing, device);
}

std::optional<BodyId> DeviceTriggers::find_holder(std::uint32_t device,
                                                  std::span<const Character> characters) const {
  std::optional<BodyId> holder;
  const auto consider = [&](BodyId id) {
    if (!holder && holds(things_[id], device)) holder = id;
  };
  bodies_.visit_in(scenery_.compiled().devices.bounds(device), consider);
  for (const Character& character : characters) consider(character.id);
  return holder;
}

void DeviceTriggers::release_switches(std::span<const Character> characters) {
  for (const std::uint32_t device : devices_.held_switches()) {
    const BodyId by = devices_.turned_by(device);
    const Thing* thing = things_.find(by);
    const bool is_unknown = only_player_ && (thing == nullptr || !acts(by));
    if (by == no_body || is_unknown || (thing != nullptr && holds(*thing, device))) continue;
    const std::optional<BodyId> holder = find_holder(device, characters);
    devices_.turn(device,
                  {.active = holder.has_value(), .from = scenery_.tick, .by = holder.value_or(by)});
  }
}

}  // namespace seamless::sim
