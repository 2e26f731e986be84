#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sim/character/character.hpp"
#include "sim/collision/surroundings.hpp"

namespace seamless::sim {

enum class Moment : std::uint8_t { tick_start, tick_end };

/// Finds all that a character may meet, as obstacles round its centre.
class Gatherer {
 public:
  Gatherer(const ThingStore& things, Scenery& scenery, const FreeBodies& bodies,
           const std::vector<Character>& characters, float dt);

  /// Fills `around()` for a character that moves by up to `reach` itself. A body that a swept
  /// character presses on is Box2D's to deal with, and is left out.
  Neighbours gather(Character& character, float reach, Moment moment);
  Surroundings& around() { return around_; }

 private:
  class Pass;

  const ThingStore& things_;
  Scenery& scenery_;
  const FreeBodies& bodies_;
  const std::vector<Character>& characters_;
  float dt_;
  Surroundings around_;
  /// The x and id of those in one crowd. Kept for its capacity.
  std::vector<std::pair<float, BodyId>> row_;
};

}  // namespace seamless::sim
