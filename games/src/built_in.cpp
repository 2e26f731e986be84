#include <seamless/sim/rules.hpp>

#include "race.hpp"

namespace seamless::sim {

std::vector<Mode> built_in_modes() {
  // A sandbox is what rules do by default: everyone gets a body, and nothing ends.
  return {{.name = "sandbox", .make_rules = [] { return std::make_unique<Rules>(); }}, race_mode()};
}

}  // namespace seamless::sim
