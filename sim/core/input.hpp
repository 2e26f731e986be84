#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <seamless/sim/settings.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::sim {

constexpr std::int8_t full_stick = 127;

/// In the order of their bits. Each is a literal, and so has a terminator.
constexpr auto button_names =
    std::to_array<std::string_view>({"left", "right", "up", "down", "jump", "dash", "a", "b", "c",
                                     "d", "e", "f", "g", "h", "i", "j"});

using SeatInputs = std::array<PlayerInput, max_players>;

/// Those that move a player, and the two after them.
constexpr Buttons low_buttons(const PlayerInput& input) {
  return static_cast<Buttons>(input.buttons);
}

/// `input` with only the parts that a game uses. Both ends simulate with this.
constexpr PlayerInput allowed(PlayerInput input, const InputSettings& settings) {
  const auto stick = [&](std::int8_t tilt) {
    return settings.stick ? std::max<std::int8_t>(tilt, -full_stick) : std::int8_t{0};
  };
  input.buttons &= (1U << static_cast<unsigned>(settings.buttons)) - 1;
  input.stick_x = stick(input.stick_x);
  input.stick_y = stick(input.stick_y);
  if (!settings.aim) input.aim = 0;
  if (settings.rewind == 0) input.view_lag = 0;
  return input;
}

}  // namespace seamless::sim
