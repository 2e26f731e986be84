#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <seamless/sim/level.hpp>

namespace seamless::client {

/// Platforms are drawn in the present, and other bodies in the past. This moves a body that rides
/// a platform by as much as the platform has moved and turned between the two.
class PlatformCarrier {
 public:
  /// What is remembered of a body from one picture to the next.
  struct Ride {
    std::uint32_t platform = 0;
    /// From 0 to 1: how much of that platform's travel it is given.
    float share = 0;
  };

  /// The platforms must outlive it.
  PlatformCarrier(std::span<const sim::Platform> platforms, int tick_rate);

  void set_times(double past_tick, double present_tick);
  /// The ride's share changes by `most_change` at most.
  void carry(sim::Body& body, Ride& ride, float most_change) const;

 private:
  struct Travel {
    /// Of its shapes, before they are moved or turned.
    sim::Box bounds;
    /// These two are at the earlier time. `unturn` is the direction of minus its angle.
    sim::Vec2 pivot;
    sim::Vec2 unturn;
    /// From then until the later.
    sim::Vec2 moved;
    float turned = 0;
  };

  /// A box at the earlier time, in the frame in which a platform's shapes are given.
  sim::Box in_frame_of(std::uint32_t platform, const sim::Box& box) const;

  std::span<const sim::Platform> platforms_;
  int tick_rate_;
  std::vector<Travel> travels_;
};

}  // namespace seamless::client
