#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/dynamics/free_bodies.hpp"
#include "sim/dynamics/scenery_pager.hpp"

namespace seamless::sim {

/// What one step may cost. These are counts and not times, so that a replay meets the same limits.
namespace step_limit {
/// Free bodies that move.
constexpr std::size_t bodies = 384;
/// For all of those together: the bodies and shapes that each may touch.
constexpr std::size_t neighbours = 3072;
/// For any one of them. With more, it stays where it is.
constexpr std::size_t neighbours_of_a_body = 256;
/// The free bodies that one character may touch.
constexpr std::size_t neighbours_of_a_character = 64;
}  // namespace step_limit

/// Chooses the free bodies of a step: those that may move, and whatever they may touch. Past the
/// limits, they take turns, and those that wait are obstacles to the others.
class StepRoster {
 public:
  struct Needs {
    /// The greatest speed that any body may have.
    float fastest = 0;
    /// Some body may hit something that it does not touch yet.
    bool continuous = false;
    /// A character comes down on a body that gives way.
    bool landing = false;
  };

  StepRoster(FreeBodies& bodies, SceneryPager& pager, const ThingStore& things, Scenery& scenery,
             const Settings& settings);

  /// Lists the bodies that a character within `area` may touch.
  void list_near_character(const Box& area);
  /// Lists the rest, and makes Box2D hold just those. Adds their needs to those of the characters.
  Needs close(Needs needs);

  /// Those that move in this step, until `reset`.
  std::span<const BodyId> moving() const { return moving_; }
  /// Those that had to wait in the last step.
  std::span<const BodyId> waiting() const { return waiting_; }
  void reset();

 private:
  enum class Part : std::uint8_t { none, listed, touched, moving };

  Part& part_of(BodyId id);
  void list(BodyId id, Part part);
  float list_restless();
  bool can_meet(const Body& a, const Body& b) const;
  std::size_t admit(BodyId id, Needs& needs);
  void settle_the_rest();

  FreeBodies& bodies_;
  SceneryPager& pager_;
  const ThingStore& things_;
  Scenery& scenery_;
  const Settings& settings_;
  std::vector<BodyId> listed_;
  std::vector<BodyId> moving_;
  std::vector<BodyId> waiting_;
  std::vector<BodyId> scratch_;
  /// By id.
  std::vector<Part> parts_;
};

}  // namespace seamless::sim
