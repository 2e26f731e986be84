#pragma once

#include <span>
#include <vector>

#include "sim/character/character.hpp"
#include "sim/dynamics/dynamics.hpp"

namespace seamless::sim {

/// Tells when a thing whose class reports contacts begins to touch something. Rolling from one tile
/// to the next is no new contact, and nor is waking up.
class Contacts {
 public:
  Contacts(const ThingStore& things, const FreeBodies& bodies) : things_(things), bodies_(bodies) {}

  /// `presses` are Box2D's of this step.
  void update(std::span<const Character> characters, std::span<const Move> moves,
              std::span<const ThingContact> presses);
  /// Those that began in the last `update`.
  std::span<const ThingContact> begun() const { return begun_; }
  /// For a thing that is about to be removed.
  void forget(BodyId id);

 private:
  void add(const ThingContact& press);
  void add_touches_of(const Character& character);

  const ThingStore& things_;
  const FreeBodies& bodies_;
  /// Both are ascending by thing and then by other.
  std::vector<ThingContact> touching_;
  std::vector<ThingContact> previous_;
  std::vector<ThingContact> begun_;
};

}  // namespace seamless::sim
