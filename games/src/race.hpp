#pragma once

#include <seamless/sim/rules.hpp>

namespace seamless::sim {

Mode race_mode();

}  // namespace seamless::sim
