// What a level must keep to, wherever it came from. docs/levels.md lists the limits.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <seamless/sim/level.hpp>

namespace seamless::sim {

namespace level_limit {
constexpr float side_m = 8000;
/// Things may lie outside the level, but no further than this from its origin.
constexpr float coordinate_m = 2 * side_m;
constexpr std::size_t shapes = 2'000'000;
constexpr std::size_t zones = 65'535;
constexpr std::size_t platforms = 1024;
constexpr std::size_t path_points = 256;
constexpr std::size_t crates = max_bodies - max_players;
constexpr std::size_t devices = first_platform - first_device;
/// Pickups that every player has its own of.
constexpr std::size_t own_pickups = 1024;
constexpr std::size_t pickup_kinds = 256;
constexpr std::size_t moving_hazards = 1024;
constexpr std::size_t joints = 1024;
/// The crates that joints may tie into one group.
constexpr std::size_t joined_bodies = 64;
/// Of all devices together.
constexpr std::size_t device_shapes = 65'536;
/// Of all switches together.
constexpr std::size_t switch_targets = 65'536;
constexpr std::size_t objects = 262'144;
/// These two are of all objects together.
constexpr std::size_t properties = 1'000'000;
constexpr std::size_t object_points = 2'000'000;
/// Of a property's text, and of an image's path.
constexpr std::size_t text_bytes = 65'535;
constexpr std::size_t tilesets = 65'535;
/// Of all tilesets together. The three bits above a tile's index hold its flips.
constexpr std::size_t tiles = std::size_t{1} << 29U;
constexpr std::uint32_t tile_side_pixels = 65'535;
constexpr std::size_t tile_layers = 4096;
/// Of all tile layers together.
constexpr std::size_t cells = 4'194'304;
constexpr std::size_t spawns = 1024;
constexpr std::size_t settings = 256;
constexpr std::size_t name_bytes = 255;
constexpr float speed_m_s = 100;
constexpr float spin_rad_s = 20;
constexpr float wind_m_s2 = 500;
constexpr float time_s = 3600;
constexpr float shortest_tether_m = 0.05F;
constexpr float least_density = 0.01F;
constexpr float most_density = 100;
constexpr float most_friction = 10;
constexpr float smallest_crate_m = 0.05F;
constexpr float largest_crate_m = 100;
}  // namespace level_limit

constexpr bool is_terrain(Role role) { return role <= Role::conveyor; }
constexpr bool is_zone(Role role) { return role >= Role::ladder && role <= Role::teleport; }
constexpr bool has_speed(Role role) { return role == Role::bounce || role == Role::conveyor; }
constexpr bool is_switchable(Role role) {
  return role == Role::gate || role == Role::wind || role == Role::hazard;
}

constexpr Role role_of(const Crate& crate) {
  return crate.shape == ShapeKind::box      ? Role::crate
         : crate.shape == ShapeKind::circle ? Role::ball
                                            : Role::free_body;
}

/// Whether three corners turn left clearly enough for Box2D's single-precision hull to agree.
bool is_clear_turn(Vec2 a, Vec2 b, Vec2 c);

/// Whether Box2D takes the polygon as it is, welding and dropping no vertex.
bool is_sound(const Polygon& polygon);

/// `text` cut to the limit, with '?' for each byte that is a control or is not valid UTF-8.
std::string printable_name(std::string_view text);
/// The same for a longer text, which may also have tabs and line breaks.
std::string printable_text(std::string_view text);

/// The size that a crate's shape gives it. A polygon's outline must be sound.
Vec2 size_of(const Crate& crate);

/// How fast the corner that is furthest from its pivot goes round, in m/s.
float rim_speed(const Platform& platform);

/// Throws LevelError.
void validate(const Level& level);

}  // namespace seamless::sim
