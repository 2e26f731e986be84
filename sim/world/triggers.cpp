#include "sim/world/triggers.hpp"

#include <algorithm>
#include <array>

#include "sim/character/controller_state.hpp"

namespace seamless::sim {
namespace {

Box swept_bounds(const Body& player, Vec2 start) {
  return enclose(Box::around(start, player.size), Box::around(player.position, player.size));
}

/// Whether two players met, the first of which started at `offset` from the second.
bool met(const Thing& a, const Thing& b, Vec2 offset) {
  // A frozen player stays `arrived`, and would touch its neighbours anew at every tick.
  const auto has_arrived = [](const Thing& each) {
    return has_mark(each, ControllerState::arrived);
  };
  const auto waits = [&](const Thing& each) {
    return each.has(body_flag::frozen) && has_arrived(each);
  };
  if (waits(a) || waits(b)) return false;
  const Obstacle other(Box::around({}, b.size), {}, a.size * 0.5F);
  const Crossing crossing = other.cross(offset, a.position - b.position - offset, -touching_gap_m);
  if (!crossing.exists() || crossing.enter > 1 || crossing.leave < 0) return false;
  return crossing.enter > 0 || has_arrived(a) || has_arrived(b);
}

/// When, as a share of the move, a player enters a zone.
struct Entrance {
  float time = infinity;
  std::uint32_t zone = 0;

  friend auto operator<=>(const Entrance&, const Entrance&) = default;
};

/// The first zone entered after `previous`.
Entrance next_entrance(std::span<const Vicinity::Entry> entries, const Thing& player, Vec2 start,
                       Entrance previous) {
  const Box swept = swept_bounds(player, start);
  const ControllerState state = ControllerState::of(player);
  const auto is_zone = [&](auto shape) {
    return shape != entries.end() && shape->kind == Vicinity::Kind::zone;
  };
  Entrance next;
  for (auto shape = entries.begin(); is_zone(shape);) {
    const Role role = shape->role;
    Entrance entrance{.zone = shape->index};
    for (; is_zone(shape) && shape->index == entrance.zone; ++shape) {
      if (role == Role::ladder || !shape->bounds.overlaps(swept)) continue;
      const Crossing crossing =
          shape->obstacle(start, player.size * 0.5F).cross({}, player.position - start, graze_m);
      if (crossing.is_within_move()) {
        entrance.time = std::min(entrance.time, std::max(crossing.enter, -1.0F));
      }
    }
    // Arriving in a teleport does not set it off, or a pair would throw the player to and fro.
    const bool back_at_checkpoint =
        state.has(ControllerState::respawned) && entrance.zone + 1 == state.checkpoint;
    const bool counts_from_inside =
        role == Role::hazard ||
        (state.has(ControllerState::arrived) && role != Role::teleport && !back_at_checkpoint);
    if ((entrance.time >= 0 || counts_from_inside) && previous < entrance) {
      next = std::min(next, entrance);
    }
  }
  return next;
}

}  // namespace

void Triggers::notice_touches(std::span<const Character> players) {
  std::array<Box, max_players> swept;
  for (std::size_t place = 0; place < players.size(); ++place) {
    const Character& player = players[place];
    swept[place] = swept_bounds(things_[player.id], player.turn.start).grown(touching_gap_m);
  }
  for (std::size_t first = 0; first < players.size(); ++first) {
    for (std::size_t second = first + 1; second < players.size(); ++second) {
      if (!overlap(swept[first], swept[second])) continue;
      const Thing& a = things_[players[first].id];
      const Thing& b = things_[players[second].id];
      if (met(a, b, players[first].turn.start - players[second].turn.start)) {
        events_.raise(EventType::touched, a, b.id);
      }
    }
  }
}

void Triggers::notice_zones(Character& character) {
  Thing& player = things_[character.id];
  const Vec2 start = character.turn.start;
  const auto entries = character.vicinity.covering(swept_bounds(player, start), scenery_, bodies_);
  for (Entrance entrance{.time = -infinity};;) {
    entrance = next_entrance(entries, player, start, entrance);
    if (entrance.time == infinity) break;
    const Zone& zone = scenery_.level().zones[entrance.zone];
    if (zone.role == Role::hazard) return life_.kill(player, EventType::died);
    if (zone.role == Role::teleport) {
      events_.raise(EventType::teleported, player, entrance.zone);
      return life_.warp(player, zone.target + Vec2{0, player.size.y / 2});
    }
    if (!player.is_player()) continue;
    if (zone.role == Role::checkpoint) {
      ControllerState state = ControllerState::of(player);
      state.checkpoint = entrance.zone + 1;
      state.store(player);
    }
    events_.raise(zone.role == Role::goal ? EventType::finish : EventType::checkpoint, player,
                  entrance.zone);
  }
  if (!has_mark(player, ControllerState::arrived)) return;
  set_mark(player, ControllerState::arrived, false);
  set_mark(player, ControllerState::respawned, false);
}

}  // namespace seamless::sim
