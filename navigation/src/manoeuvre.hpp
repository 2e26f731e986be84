#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "course.hpp"

namespace seamless::navigation {

/// A short script of buttons that takes a player from one foothold to the next.
struct Manoeuvre {
  static constexpr int forever = std::numeric_limits<int>::max();

  /// The situations in which it is worth trying.
  using Uses = std::uint8_t;
  static constexpr Uses at_rest = 1U << 0U;
  static constexpr Uses running_with = 1U << 1U;
  static constexpr Uses running_against = 1U << 2U;
  static constexpr Uses on_wall = 1U << 3U;
  static constexpr Uses on_ladder = 1U << 4U;
  static constexpr Uses in_air = 1U << 5U;

  struct Hold {
    Buttons buttons = 0;
    int from = 0;
    int until = forever;
  };

  std::vector<Hold> holds;
  Uses uses = 0;
  /// -1 for left and 1 for right.
  int heading = 0;
  bool needs_ladder = false;
  bool needs_crumble = false;
  /// It goes on for at least this many ticks, and for up to `patience` while it is where it began.
  int shortest = 2;
  int patience = 0;
  /// In ticks, on top of its time, so that plain moves are preferred to showy ones.
  int effort = 0;

  Buttons buttons_at(int tick) const;
  bool suits(const Place& place, bool ladder_is_near) const;
};

/// Scaled to the course's jump, and without the abilities that are off. The first one waits.
std::vector<Manoeuvre> manoeuvres_for(const Course& course);

}  // namespace seamless::navigation
