// The world, from back to front.
#pragma once

#include "paint/brush.hpp"
#include "scene.hpp"

namespace seamless::play {

void paint_sky(const Brush& brush);
/// Checkpoints show how far `followed` has come in a race.
void paint_zones(const Brush& brush, const Scene& scene, sim::PlayerId followed);
void paint_terrain(const Brush& brush, const Scene& scene);
void paint_bodies(const Brush& brush, const Scene& scene);
/// An outline where the server last had the local player.
void paint_confirmed_body(const Brush& brush, const sim::Body& body);

}  // namespace seamless::play
