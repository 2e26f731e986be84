#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "sim/character/character.hpp"
#include "sim/dynamics/dynamics.hpp"
#include "sim/world/world.hpp"

namespace seamless::sim {

/// Notices what enters and leaves a sensor, and the players that meet a walker. Only what has moved
/// is looked at, and its whole move counts.
class Sensors {
 public:
  Sensors(const ThingStore& things, const FreeBodies& bodies) : things_(things), bodies_(bodies) {}

  /// For a thing that has appeared, or has moved other than in a step.
  void disturb(BodyId id) { disturbed_.push_back(id); }
  void update(std::span<const Character> characters, std::span<const Move> moves);
  /// Those of the last `update`, in order.
  std::span<const SensorChange> changes() const { return changes_; }

 private:
  struct Mover {
    const Thing* thing;
    Vec2 move;
    Box swept;
  };
  struct Overlap {
    ThingId sensor;
    ThingId other;

    friend auto operator<=>(const Overlap&, const Overlap&) = default;
  };
  /// An overlap that began at this share of the step.
  struct Entry {
    float time = 0;
    Overlap pair;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  bool senses(const Thing& sensor, const Thing& other) const;
  void add_mover(BodyId id, Vec2 from);
  void test(const Mover& one, const Mover& other);
  void test_movers();
  void end_overlaps();

  const ThingStore& things_;
  const FreeBodies& bodies_;
  std::vector<BodyId> disturbed_;
  std::vector<Mover> movers_;
  /// By id.
  std::vector<bool> is_mover_;
  std::set<Overlap> overlaps_;
  std::vector<Entry> entries_;
  std::vector<SensorChange> changes_;
};

}  // namespace seamless::sim
