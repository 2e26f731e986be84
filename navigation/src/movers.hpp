#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <seamless/navigation/sim_names.hpp>

#include "sim/level/box_index.hpp"

namespace seamless::navigation {

/// A level's platforms and then its moving hazards, which all follow from the tick.
class Movers {
 public:
  Movers(const Level& level, int tick_rate);

  /// In ticks. Zero for one that stands still. One that both travels and spins has the longer of
  /// its two.
  double period(std::uint32_t mover) const { return movers_[mover].period; }
  /// How far along its path it is.
  Vec2 offset(std::uint32_t mover, Tick tick) const;
  /// Its corner before it has turned.
  Vec2 origin(std::uint32_t mover, Tick tick) const;
  bool touches(std::uint32_t mover, const Box& area, Tick tick) const;

  /// Those that move, and at some time may come into `area`.
  std::vector<std::uint32_t> near(const Box& area) const;
  bool has_hazard_near(const Box& area) const;
  /// One that moves.
  std::optional<std::uint32_t> platform_in(const Box& area, Tick tick) const;

 private:
  struct Mover {
    const Platform* drawn = nullptr;
    Box bounds;
    double period = 0;
  };

  int tick_rate_;
  std::vector<Mover> movers_;
  std::size_t platform_count_;
  /// Over all the room that each sweeps.
  BoxIndex sweeps_;
};

}  // namespace seamless::navigation
