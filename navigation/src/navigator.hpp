#pragma once

#include <unordered_map>

#include <seamless/navigation/sim_names.hpp>
#include <seamless/sim/random.hpp>

#include "rehearsal.hpp"
#include "route_map.hpp"

namespace seamless::navigation {

struct Choice {
  const Manoeuvre* manoeuvre = nullptr;
  Attempt attempt;
  /// The ticks that it takes, and those that are likely to be left after it.
  float cost = RouteMap::unreachable;
};

/// Picks one player's next manoeuvre. The map only suggests: each candidate is rehearsed from the
/// player's real pose and time. Places that lead nowhere grow dearer with each visit, so that the
/// player never circles for ever where the map is wrong.
class Navigator {
 public:
  Navigator(const RouteMap& map, Rehearsal& rehearsal, std::uint64_t seed)
      : map_(map), rehearsal_(rehearsal), random_(seed) {}

  Choice choose(const Pose& pose, Leg leg, bool jump_is_held);
  /// What is left of a manoeuvre that began `ticks_ago`.
  Choice resume(const Pose& pose, Leg leg, const Manoeuvre& manoeuvre, int ticks_ago);
  /// Something that the map does not know of kept the player from getting there.
  void avoid(const Pose& pose);

 private:
  std::optional<Choice> follow_map(const Pose& pose, const Place& place, Leg leg);
  Choice try_everything(const Pose& pose, const Place& place, Leg leg, bool jump_is_held);
  Choice judge(const Manoeuvre& manoeuvre, Attempt attempt, Leg leg);
  /// Whether the map's ways on from there all end badly before the player is out of danger.
  bool is_doomed(Pose pose, Leg leg);
  /// The first few manoeuvres that the map suggests, the best first.
  std::vector<const Edge*> suggestions(const Place& place, Progress progress) const;

  const RouteMap& map_;
  Rehearsal& rehearsal_;
  Random random_;
  Progress progress_;
  /// In ticks, since the player last made progress.
  std::unordered_map<Place, float, PlaceHash> surcharges_;
  int ticks_waited_ = 0;
};

}  // namespace seamless::navigation
