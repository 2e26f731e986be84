#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <seamless/sim/types.hpp>

namespace seamless::play {

/// What a key does besides moving the player. Each applies only where it makes sense.
enum class Action : std::uint8_t {
  quit,
  toggle_overlay,
  toggle_fullscreen,
  retry,
  /// Seeks in a replay, and changes whom a spectator follows.
  left,
  right,
  next_player,
  pause,
  faster,
  slower,
  restart,
};

struct Input {
  sim::Buttons buttons = 0;
  std::vector<Action> actions;
  /// Whether the gamepad was touched after the keyboard, to name the right controls.
  bool on_gamepad = false;

  bool has(Action action) const { return std::ranges::find(actions, action) != actions.end(); }
};

/// Brings `input` up to date with SDL's events, from the keyboard and from every gamepad.
void read_controls(Input& input);

}  // namespace seamless::play
