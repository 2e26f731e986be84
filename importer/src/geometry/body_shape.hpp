// The space that a level's free body takes up as it starts.
#pragma once

#include <seamless/importer/sim_names.hpp>

namespace seamless::importer {

/// Its corners. A ball has those of the octagon within it.
Polygon corners_of(const Crate& body);

Box bounds_of(const Crate& body);

/// How far the point lies outside the body, or 0.
float distance_to(const Crate& body, Vec2 point);

}  // namespace seamless::importer
