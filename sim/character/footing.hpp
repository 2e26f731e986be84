// The contract between a character and a free body that it stands on: it reads the velocity of the
// surface at a point, and gives back an impulse there.
#pragma once

#include "sim/character/character.hpp"
#include "sim/collision/placement.hpp"
#include "sim/dynamics/drive.hpp"

namespace seamless::sim {

/// For a character with its centre at `centre`, on `ground`. Empty unless that gives way.
Footing footing_on(const Hit& ground, const ThingStore& things, Vec2 centre, Vec2 size);

/// How much further than expected the carrier has moved the point underfoot.
Vec2 surprise_of(const Footing& footing, const Body& carrier);

/// Puts the weight of swept characters, which have no contacts, on what they stand on.
class Weights {
 public:
  Weights(ThingStore& things, FreeBodies& bodies, const Placement& placement,
          const Settings& settings)
      : things_(things), bodies_(bodies), placement_(placement), settings_(settings) {}

  /// Before each Box2D step.
  void press(const Character& character);
  /// Takes the weight off, so that a body which it held down can rise.
  void lift(BodyId character);

 private:
  bool is_propped_up(const Body& body, float x) const;

  ThingStore& things_;
  FreeBodies& bodies_;
  const Placement& placement_;
  const Settings& settings_;
};

inline float mass_of(const Body& character) {
  return character.size.x * character.size.y * character_density;
}

}  // namespace seamless::sim
