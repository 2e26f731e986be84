// Finding a free place for a box that is inside something. Points are relative to the box's centre.
#pragma once

#include <optional>

#include "sim/collision/surroundings.hpp"

namespace seamless::sim {

/// The shortest move of at most `limit` up, else down, else left, else right that ends clear.
std::optional<Vec2> bump_out(const Surroundings& around, float limit, const Box& allowed);

/// The nearest clear point within `radius`, and of equally near ones the highest.
std::optional<Vec2> nearest_free_place(const Surroundings& around, float radius,
                                       const Box& allowed);

}  // namespace seamless::sim
