// Small levels for each device. On each, a player who runs right from the spawn meets the device.
#pragma once

#include <seamless/sim/level.hpp>

namespace seamless::testbed {

/// 40 m of floor whose top is at 1 m, between two walls, with a spawn at 4 m.
sim::Level bare_yard();

/// A coin that comes back, and a gem that every player has its own of.
sim::Level pickup_level();
/// A key, the switch that needs it, and the gate that this opens, at 14 m.
sim::Level key_level();
/// A gate at 14 m that a switch on either side opens for a second, and one that a plate holds open.
sim::Level gate_level();
/// The floor from 8 m to 16 m crumbles, over a pit.
sim::Level crumble_level();
/// A wall at 10 m.
sim::Level breakable_level();
sim::Level wind_level();
sim::Level spinning_platform_level();
sim::Level moving_hazard_level();
/// The plank is the first crate.
sim::Level seesaw_level();
/// The first crate is a ball that hangs 5 m below (12, 7).
sim::Level tether_level();
/// Six planks, hinged to each other and to the banks at 8 m and at 17 m.
sim::Level bridge_level();

/// Timed gates, a plate and crumbling floors.
sim::Level gates_and_crumbles_level();
/// All of the above side by side, each with its spawn.
sim::Level every_device_level();

}  // namespace seamless::testbed
