// Putting a body somewhere without leaving it inside terrain.
#pragma once

#include "sim/world/scene.hpp"

namespace seamless::sim {

/// The longest move that is swept, and the deepest overlap that is bumped out.
constexpr float short_move_m = 0.25F;

/// How deep the body is inside terrain or a platform, one-ways aside. Negative if it is clear.
float depth_in_scenery(Scene& scene, const Body& body);

/// Moves the body by `move`, or until it is flush with terrain or a platform.
void move_swept(Scene& scene, Body& body, Vec2 move);

/// Bumps or ejects the body if it is inside something. False if there is no room for it nearby.
bool find_room(Scene& scene, Body& body);

/// Like `find_room`, but goes up as far as it has to.
void insist_on_room(Scene& scene, Body& body);

/// Whether level, motionless terrain holds the crate up just as it stands.
bool rests_on_terrain(Scene& scene, const Body& crate);

}  // namespace seamless::sim
