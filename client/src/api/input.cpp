#include <algorithm>
#include <cmath>
#include <numbers>

#include <seamless/client/input.hpp>

namespace seamless::client {

sim::PlayerInput input_of(std::uint16_t buttons, sim::Vec2 stick, float aim) {
  const auto finite = [](float number) { return std::isfinite(number) ? number : 0.0; };
  const auto axis = [&](float tilt) {
    return static_cast<std::int8_t>(std::lround(std::clamp(finite(tilt), -1.0, 1.0) * 127));
  };
  const double turns = std::remainder(finite(aim) / (2 * std::numbers::pi), 1.0);
  return {.buttons = buttons,
          .stick_x = axis(stick.x),
          .stick_y = axis(stick.y),
          .aim = static_cast<std::uint16_t>(std::lround(turns * 65'536))};
}

}  // namespace seamless::client
