// The world, from back to front.
#pragma once

#include <string_view>

#include "paint/art.hpp"
#include "paint/brush.hpp"
#include "scene.hpp"

namespace seamless::play {

void paint_sky(const Brush& brush);
/// Checkpoints show how far `followed` has come in a race.
void paint_zones(const Brush& brush, const Scene& scene, const Art& art, sim::PlayerId followed);
/// With the platforms and the hazards that move.
void paint_terrain(const Brush& brush, const Scene& scene, const Art& art);
void paint_devices(const Brush& brush, const Scene& scene, const Art& art);
void paint_things(const Brush& brush, const Scene& scene, const Art& art);
/// Players and walkers.
void paint_characters(const Brush& brush, const Scene& scene, const Art& art);
void paint_aim(const Brush& brush, const sim::Body& body, float aim);
/// An outline where the server last had the local player.
void paint_confirmed_body(const Brush& brush, const sim::Body& body);

// These are parts of several of those.
void paint_hazard(const Brush& brush, const sim::Level& level, const sim::Polygon& shape);
void paint_axle(const Brush& brush, Vec2 centre, Colour colour);
bool is_box(const sim::Polygon& shape);

inline bool is_character(const sim::Body& body) {
  return body.is_player() || body.motion == sim::Motion::controlled;
}

inline bool is_in_view(const Brush& brush, const sim::Body& body) {
  return Box{body.position, body.position}.grown(length(body.size) + 2).overlaps(brush.view());
}

}  // namespace seamless::play
