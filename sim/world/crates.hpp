// Crates are Box2D's to move. One at rest with nothing moving near it has no Box2D body at all.
#pragma once

#include "sim/world/scene.hpp"

namespace seamless::sim {

/// Adds a crate whose id is free. Unless it is flagged as grounded, it starts awake.
BodyState& insert_crate(Scene& scene, const BodyState& state);
void erase_crate(Scene& scene, std::uint32_t index);

/// Makes Box2D follow a change to the crate's state. One flagged as grounded turns dormant.
void reload_crate(Scene& scene, std::uint32_t index);
b2Body& wake_crate(Scene& scene, std::uint32_t index);
/// Wakes what may have rested on something that was within `area`.
void wake_crates_near(Scene& scene, const Box& area);
/// Moves the crate out of terrain, or else back to where it started.
void find_room_for_crate(Scene& scene, std::uint32_t index);
void send_crate_home(Scene& scene, std::uint32_t index);

/// Lets the crate feel a player who stands where it overhangs, so that it may tip.
void weigh_on_crate(Scene& scene, std::uint32_t index, const Body& player);

/// Keeps the crates within `area` in Box2D for this tick, and returns how many they are.
std::size_t need_crates(Scene& scene, const Box& area);
/// Gives Box2D every crate that may move in this tick, and what those may touch. Adds their
/// demands to those of the players.
Demands prepare_crates(Scene& scene, Demands demands);
/// Reads back what Box2D did.
void finish_crates(Scene& scene);

}  // namespace seamless::sim
