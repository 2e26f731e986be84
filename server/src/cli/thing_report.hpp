// What `simulate --things` tells of all that is not the player.
#pragma once

#include <string>

#include "sim/world/world.hpp"

namespace seamless::server {

/// A JSON array of the free things, devices, platforms and moving hazards, ascending by id. A
/// pickup is left out while `player` cannot take it.
std::string things_json(const sim::World& world, sim::PlayerId player);

/// The level with its free things, joints and devices as they now stand, to draw and no more.
sim::Level level_as_it_stands(const sim::World& world, sim::PlayerId player);

}  // namespace seamless::server
