#pragma once

#include <array>
#include <cstdint>

#include <seamless/sim/types.hpp>

namespace seamless::sim {

/// All that a player's controller remembers between ticks, packed. Only its owner is sent it, and
/// only the bytes that changed, so each byte should hold one thing and rest at a fixed value.
using Motor = std::array<std::uint8_t, 24>;

/// Enough to put a body back as it was, short of Box2D's hidden solver state.
struct BodyState : Body {
  Motor motor{};

  friend constexpr bool operator==(const BodyState&, const BodyState&) = default;
};

}  // namespace seamless::sim
