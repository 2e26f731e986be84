#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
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

/// The two that a game may give a meaning of its own.
constexpr sim::Buttons button_a = 1U << 6U;
constexpr sim::Buttons button_b = 1U << 7U;

struct Input {
  sim::Buttons buttons = 0;
  /// From -1 to 1, with y up. Keys tilt it fully.
  sim::Vec2 stick;
  /// In radians, counter-clockwise from the right. It stays as it was last set.
  float aim = 0;
  /// Where the mouse is, from 0 to 1 across and up the window, if it moved after the right stick.
  std::optional<sim::Vec2> pointer;
  std::vector<Action> actions;
  /// Whether the gamepad was touched after the keyboard, to name the right controls.
  bool on_gamepad = false;

  bool has(Action action) const { return std::ranges::find(actions, action) != actions.end(); }
};

/// Brings `input` up to date with SDL's events, from the keyboard, the mouse and every gamepad.
void read_controls(Input& input);

}  // namespace seamless::play
