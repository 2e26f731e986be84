#include "sim/world/triggers.hpp"

#include "sim/world/lifecycle.hpp"
#include "sim/world/memory.hpp"
#include "sim/world/survey.hpp"

namespace seamless::sim {
namespace {

/// Players that collide stop flush, and that has to count.
constexpr float touching_gap_m = 0.02F;

Box swept_bounds(const Body& player, Vec2 start) {
  return enclose(Box::around(start, player.size), Box::around(player.position, player.size));
}

bool met(Scene& scene, const BodyState& a, const BodyState& b) {
  const Vec2 from = scene.actor_of(a).plan.start - scene.actor_of(b).plan.start;
  const Obstacle other(Box::around({}, b.size), {}, a.size * 0.5F);
  const Crossing crossing = other.cross(from, a.position - b.position - from, -touching_gap_m);
  if (!crossing.exists() || crossing.enter > 1 || crossing.leave < 0) return false;
  return crossing.enter > 0 || Memory::of(a).has(Memory::arrived) ||
         Memory::of(b).has(Memory::arrived);
}

/// When, as a share of the move, a player enters a zone.
struct Entry {
  float time = infinity;
  std::uint32_t zone = 0;

  friend auto operator<=>(const Entry&, const Entry&) = default;
};

/// A zone's shapes are adjacent in `entries`. Returns the first zone entered after `previous`.
Entry next_entry(const std::vector<Vicinity::Entry>& entries, const BodyState& player, Vec2 start,
                 Entry previous) {
  const Box swept = swept_bounds(player, start);
  const Memory memory = Memory::of(player);
  Entry next;
  for (auto shape = entries.begin(); shape != entries.end();) {
    if (shape->kind != Vicinity::Kind::zone) break;
    const Role role = shape->role;
    Entry entry{.zone = shape->index};
    for (; shape != entries.end() && shape->kind == Vicinity::Kind::zone &&
           shape->index == entry.zone;
         ++shape) {
      if (role == Role::ladder || !shape->bounds.overlaps(swept)) continue;
      const Crossing crossing = obstacle_of(*shape, start, player.size * 0.5F)
                                    .cross({}, player.position - start, graze_m);
      if (crossing.exists() && crossing.enter < 1 && crossing.leave > 0) {
        entry.time = std::min(entry.time, std::max(crossing.enter, -1.0F));
      }
    }
    // Arriving in a teleport does not set it off, or a pair would throw the player to and fro.
    const bool back_at_checkpoint =
        memory.has(Memory::respawned) && entry.zone + 1 == memory.checkpoint;
    const bool counts_from_inside =
        role == Role::hazard ||
        (memory.has(Memory::arrived) && role != Role::teleport && !back_at_checkpoint);
    if ((entry.time >= 0 || counts_from_inside) && previous < entry) next = std::min(next, entry);
  }
  return next;
}

}  // namespace

void notice_touches(Scene& scene) {
  std::array<Box, max_players> swept;
  const std::size_t count = scene.players.size();
  for (std::size_t slot = 0; slot < count; ++slot) {
    swept[slot] =
        swept_bounds(scene.states[slot], scene.players[slot].plan.start).grown(touching_gap_m);
  }
  for (std::size_t first = 0; first < count; ++first) {
    for (std::size_t second = first + 1; second < count; ++second) {
      if (!overlap(swept[first], swept[second])) continue;
      const BodyState& a = scene.states[first];
      const BodyState& b = scene.states[second];
      // A frozen player stays `arrived`, and would touch its neighbours anew at every tick.
      const auto waits = [](const BodyState& player) {
        return player.has(body_flag::frozen) && Memory::of(player).has(Memory::arrived);
      };
      if (!waits(a) && !waits(b) && met(scene, a, b)) scene.raise(EventType::touched, a, b.id);
    }
  }
}

void notice_zones(Scene& scene, BodyState& player) {
  PlayerActor& actor = scene.actor_of(player);
  const Vec2 start = actor.plan.start;
  const Vicinity& vicinity = look_around(scene, actor, swept_bounds(player, start));
  Entry entry{.time = -infinity};
  while (vicinity.has_zones) {
    entry = next_entry(vicinity.entries, player, start, entry);
    if (entry.time == infinity) break;
    const Zone& zone = scene.level().zones[entry.zone];
    if (zone.role == Role::hazard) {
      scene.raise(EventType::died, player);
      return respawn(scene, player);
    }
    if (zone.role == Role::teleport) {
      scene.raise(EventType::teleported, player, entry.zone);
      return warp(scene, player, zone.target + Vec2{0, player.size.y / 2});
    }
    if (zone.role == Role::checkpoint) {
      Memory memory = Memory::of(player);
      memory.checkpoint = entry.zone + 1;
      memory.store(player);
    }
    scene.raise(zone.role == Role::goal ? EventType::finish : EventType::checkpoint, player,
                entry.zone);
  }
  if (!Memory::of(player).has(Memory::arrived)) return;
  set_mark(player, Memory::arrived, false);
  set_mark(player, Memory::respawned, false);
}

}  // namespace seamless::sim
