#pragma once

#include <vector>

#include <seamless/sim/types.hpp>

namespace seamless::sim {

/// A thing that the rules spawned has no spawn or home to go back to. When it dies it is removed,
/// but only as the step ends, when no system has it in hand.
struct Loss {
  ThingId id;
  EventType cause = EventType::died;
};

using Losses = std::vector<Loss>;

}  // namespace seamless::sim
