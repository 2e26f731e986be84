// This folder speaks of the simulation's shapes, roles and levels on nearly every line.
#pragma once

#include <seamless/sim/level.hpp>

namespace seamless::navigation {

using namespace sim;

}  // namespace seamless::navigation
