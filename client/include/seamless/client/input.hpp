#pragma once

#include <cstdint>

#include <seamless/sim/types.hpp>

namespace seamless::client {

/// From a stick whose axes go from -1 to 1, and an aim in radians, counter-clockwise from the
/// right. A number that is not finite counts as zero.
sim::PlayerInput input_of(std::uint16_t buttons, sim::Vec2 stick, float aim);

}  // namespace seamless::client
