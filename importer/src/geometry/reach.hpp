#pragma once

#include <seamless/importer/sim_names.hpp>

namespace seamless::importer {

/// How far its furthest corner is from its pivot, or 0 if it does not spin.
float turning_radius(const Platform& platform);

/// All the space that a moving platform or hazard ever covers.
Box reach_of(const Platform& platform);

}  // namespace seamless::importer
