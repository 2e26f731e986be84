// Box2D lets resting bodies overlap a little, so one that slides on to the next tile meets a sliver
// of that tile's side, and would stop dead: a ghost collision. docs/seams.md has the measurements.
#pragma once

#include "sim/dynamics/contact.hpp"

namespace seamless::sim {

/// Whether a contact is only such a sliver, and should be disabled for this step.
bool is_ghost(const Contact& contact);

}  // namespace seamless::sim
