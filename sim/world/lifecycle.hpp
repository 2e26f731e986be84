// What happens to a player other than by moving.
#pragma once

#include "sim/world/scene.hpp"

namespace seamless::sim {

/// Adds a player whose id is free.
BodyState& insert_player(Scene& scene, const BodyState& state);
void erase_player(Scene& scene, BodyState& player);
/// Makes a new Box2D body, after a change of size or of being frozen.
void rebuild_body(Scene& scene, const BodyState& player);
void apply_settings(PlayerActor& actor, const PlayerSettings& settings);

/// Puts the player at rest on its last checkpoint, or on its spawn.
void put_on_spawn(Scene& scene, BodyState& player);
void respawn(Scene& scene, BodyState& player);
/// Moves the centre without a sweep, and finds room for the player there.
void warp(Scene& scene, BodyState& player, Vec2 position);
/// Moves the player out of terrain, or else respawns it.
void find_room_for_player(Scene& scene, BodyState& player);
void push_player(BodyState& player, Vec2 velocity_change);

}  // namespace seamless::sim
