// This folder speaks of the simulation's shapes, roles and levels on nearly every line.
#pragma once

#include <seamless/sim/level.hpp>

namespace seamless::importer {

using namespace sim;

}  // namespace seamless::importer
