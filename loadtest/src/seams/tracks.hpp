#pragma once

#include <string>
#include <vector>

#include "sim/level/compiled_level.hpp"

namespace seamless::loadtest {

/// A stretch of level with a seam every metre, and a way to cross it.
struct Track {
  enum class Gait : std::uint8_t { run, leap, wall_jump, slide_crate };

  std::string name;
  Gait gait = Gait::run;
  sim::SharedLevel level;
  /// The terrain as one loop. Empty where chain shapes cannot express the track.
  std::vector<sim::Vec2> outline;
  /// How far the surface has risen under a player whose centre is at `x`.
  float (*rise)(float x) = [](float) { return 0.0F; };
};

/// Runs start within a metre after the first of these, and end at the second.
constexpr float track_start_x = 2;
constexpr float track_end_x = 28;

std::vector<Track> make_tracks();

}  // namespace seamless::loadtest
