#include "sim/world/lifecycle.hpp"

#include <numbers>

#include "sim/world/memory.hpp"
#include "sim/world/placement.hpp"

namespace seamless::sim {

BodyState& insert_player(Scene& scene, const BodyState& state) {
  const std::size_t slot = scene.slot_for(state.id);
  scene.states.insert(scene.states.begin() + slot, state);
  PlayerActor& actor = *scene.players.emplace(scene.players.begin() + slot);
  actor.body = scene.stage.add(state);
  actor.vicinity.entries.reserve(scene.settings.level.merge_tiles ? 32 : 96);
  apply_settings(actor, scene.settings.player);
  return scene.states[slot];
}

void erase_player(Scene& scene, BodyState& player) {
  const std::ptrdiff_t slot = &player - scene.states.data();
  scene.stage.remove(scene.players[slot].body);
  scene.players.erase(scene.players.begin() + slot);
  scene.states.erase(scene.states.begin() + slot);
}

void rebuild_body(Scene& scene, const BodyState& player) {
  PlayerActor& actor = scene.actor_of(player);
  scene.stage.remove(actor.body);
  actor.body = scene.stage.add(player);
  actor.has_contacts = false;
}

void apply_settings(PlayerActor& actor, const PlayerSettings& settings) {
  // A slope drawn at just the limit is walkable, however its corners were rounded.
  constexpr float leeway_degrees = 0.1F;
  actor.settings = settings;
  actor.least_ground_normal_y =
      std::cos((settings.max_slope_degrees + leeway_degrees) * std::numbers::pi_v<float> / 180);
}

void put_on_spawn(Scene& scene, BodyState& player) {
  const Level& level = scene.level();
  const Memory old = Memory::of(player);
  const bool has_checkpoint = old.checkpoint > 0 && old.checkpoint <= level.zones.size();
  const Vec2 feet = has_checkpoint ? level.zones[old.checkpoint - 1].target
                                   : level.spawns[player.id % level.spawns.size()];
  Memory memory{.buttons = old.buttons, .marks = Memory::arrived, .checkpoint = old.checkpoint};
  memory.set(Memory::ghost, old.has(Memory::ghost));
  memory.store(player);
  player.position = feet + Vec2{0, player.size.y / 2};
  player.velocity = {};
  player.flags &= body_flag::frozen | body_flag::facing_left;
  insist_on_room(scene, player);
  set_flag(player, body_flag::passing_through, old.has(Memory::ghost));
}

void respawn(Scene& scene, BodyState& player) {
  put_on_spawn(scene, player);
  set_mark(player, Memory::respawned, true);
  ++player.warps;
  scene.raise(EventType::respawn, player);
}

void warp(Scene& scene, BodyState& player, Vec2 position) {
  player.position = position;
  player.flags &= ~(body_flag::grounded | body_flag::climbing | body_flag::wall_sliding);
  ++player.warps;
  Memory memory = Memory::of(player);
  memory.set(Memory::arrived, true);
  memory.set(Memory::respawned, false);
  memory.coyote_ticks = 0;
  memory.set_base_velocity({});
  memory.store(player);
  find_room_for_player(scene, player);
}

void find_room_for_player(Scene& scene, BodyState& player) {
  if (!find_room(scene, player)) respawn(scene, player);
}

void push_player(BodyState& player, Vec2 velocity_change) {
  if (player.has(body_flag::grounded) && velocity_change.y <= 0) {
    velocity_change.y = 0;
  } else {
    player.flags &= ~(body_flag::grounded | body_flag::climbing);
    set_mark(player, Memory::jumping, false);
  }
  player.velocity = limited(player.velocity + velocity_change);
}

}  // namespace seamless::sim
