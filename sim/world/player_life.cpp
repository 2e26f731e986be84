#include "sim/world/player_life.hpp"

#include "sim/character/controller_state.hpp"

namespace seamless::sim {

void PlayerLife::put_on_spawn(Thing& player) {
  const ControllerState old = ControllerState::of(player);
  const bool has_checkpoint = old.checkpoint > 0 && old.checkpoint <= level_.zones.size();
  const Vec2 feet = has_checkpoint ? level_.zones[old.checkpoint - 1].target
                                   : level_.spawns[player.id % level_.spawns.size()];
  const bool passes_through = old.has(ControllerState::pass_through);
  ControllerState state{.buttons = old.buttons,
                        .marks = ControllerState::arrived,
                        .checkpoint = old.checkpoint,
                        .high_buttons = old.high_buttons};
  state.set(ControllerState::pass_through, passes_through);
  state.store(player);
  player.position = feet + Vec2{0, player.size.y / 2};
  player.velocity = {};
  player.flags &= body_flag::frozen | body_flag::facing_left;
  if (placement_.force_out(player) == Placement::Result::ejected) {
    events_.raise(EventType::ejected, player);
  }
  set_flag(player, body_flag::passing_through, passes_through);
}

void PlayerLife::respawn(Thing& player) {
  put_on_spawn(player);
  set_mark(player, ControllerState::respawned, true);
  ++player.warps;
  events_.raise(EventType::respawn, player);
}

void PlayerLife::kill(Thing& player, EventType cause) {
  if (!player.is_player()) return losses_.push_back({player.thing_id(), cause});
  events_.raise(cause, player);
  respawn(player);
}

void PlayerLife::teleport(Thing& player, Vec2 position) {
  const Vec2 move = position - player.position;
  if (length(move) > short_move_m) {
    warp(player, position);
  } else if (player.has(body_flag::passing_through)) {
    player.position = position;
  } else {
    placement_.sweep(player, move);
  }
}

void PlayerLife::warp(Thing& player, Vec2 position) {
  player.position = position;
  player.flags &= ~(body_flag::grounded | body_flag::climbing | body_flag::wall_sliding);
  ++player.warps;
  ControllerState state = ControllerState::of(player);
  state.set(ControllerState::arrived, true);
  state.set(ControllerState::respawned, false);
  state.coyote_ticks = 0;
  state.set_base_velocity({});
  state.store(player);
  move_out(player);
}

void PlayerLife::move_out(Thing& player, std::optional<EventType> cause) {
  const Placement::Result result = placement_.move_out(player);
  if (result == Placement::Result::ejected) events_.raise(EventType::ejected, player);
  if (result != Placement::Result::buried) return;
  if (cause || !player.is_player()) return kill(player, cause.value_or(EventType::died));
  respawn(player);
}

void push_player(Thing& player, Vec2 velocity_change) {
  if (player.has(body_flag::grounded) && velocity_change.y <= 0) {
    velocity_change.y = 0;
  } else {
    player.flags &= ~(body_flag::grounded | body_flag::climbing);
    set_mark(player, ControllerState::jumping, false);
  }
  player.velocity = limited(player.velocity + velocity_change);
}

void knock_back(Thing& dasher, Thing& victim, float speed, int tick_rate) {
  constexpr float helpless_s = 0.25F;
  constexpr float upward_share = 0.3F;
  ControllerState state = ControllerState::of(dasher);
  state.dash_ticks = 0;
  state.store(dasher);
  if (speed == 0 || victim.has(body_flag::frozen)) return;

  victim.velocity = {dasher.has(body_flag::facing_left) ? -speed : speed, speed * upward_share};
  victim.flags &= ~(body_flag::grounded | body_flag::climbing | body_flag::dashing);
  state = ControllerState::of(victim);
  state.dash_ticks = 0;
  state.coyote_ticks = 0;
  state.no_steering_ticks = ticks_in(helpless_s, tick_rate);
  state.set(ControllerState::jumping, false);
  state.store(victim);
}

}  // namespace seamless::sim
