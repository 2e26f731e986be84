// The parts of the API's JSON from which the dashboard draws a room.
#pragma once

#include <cmath>

#include "core/stats.hpp"
#include "service/json.hpp"

namespace seamless::server::admin {

inline double rounded(double value) { return std::round(value * 1000) / 1000; }
inline Json point(sim::Vec2 vector) { return {rounded(vector.x), rounded(vector.y)}; }

/// The members of a level that give its shapes.
Json still_parts(const sim::Level& level);
/// The members of a room that say where all is at its tick.
Json moving_parts(const RoomDetail& room);

}  // namespace seamless::server::admin
