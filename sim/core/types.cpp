#include <array>

#include <seamless/sim/types.hpp>

#include "sim/core/trigonometry.hpp"

namespace seamless::sim {

Vec2 PlayerInput::aim_direction() const {
  constexpr float radians_per_step = 2 * half_turn / 65536;
  return direction_of(aim * radians_per_step);
}

std::string_view name(EventType type) {
  constexpr auto names = std::to_array<std::string_view>(
      {"jump", "dash", "bounce", "ejected", "crushed", "died", "respawn", "checkpoint", "finish",
       "teleported", "touched", "pickup", "switched", "crumbled", "broken", "emitted", "launched"});
  const auto index = static_cast<std::size_t>(type);
  return index < names.size() ? names[index] : "unknown";
}

}  // namespace seamless::sim
