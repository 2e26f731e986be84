#pragma once

#include <cstdint>

#include "sim/collision/surroundings.hpp"
#include "sim/level/scenery.hpp"

namespace seamless::sim {

/// Puts bodies in places without leaving them inside terrain or a platform.
class Placement {
 public:
  enum class Result : std::uint8_t {
    /// It was clear, or has been bumped out too little for anyone to be told.
    clear,
    /// It has jumped to the nearest free place.
    ejected,
    /// There is none within the radius, and it has not been moved.
    buried,
  };

  Placement(Scenery& scenery, float eject_radius)
      : scenery_(scenery), eject_radius_(eject_radius) {}

  /// How deep the body is inside terrain or a platform, one-ways aside. Negative if it is clear.
  float depth(const Body& body) const;
  /// Whether level, motionless terrain holds an upright box up just as it stands.
  bool rests_on_terrain(const Body& body) const;
  /// Whether a body has gone so far outside the level that it will not come back.
  bool is_lost(const Body& body) const;

  /// Moves the body by `move`, or until it is flush with terrain or a platform.
  void sweep(Body& body, Vec2 move);
  Result move_out(Body& body);
  /// Like `move_out`, but a buried body goes up as far as it has to.
  Result force_out(Body& body);

 private:
  const Surroundings& gather(const Body& body, const Box& area);

  Scenery& scenery_;
  float eject_radius_;
  Surroundings around_;
};

}  // namespace seamless::sim
