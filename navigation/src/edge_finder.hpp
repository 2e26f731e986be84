#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rehearsal.hpp"
#include "route_map.hpp"

namespace seamless::navigation {

/// Finds each way in which a manoeuvre can turn out, as locks are open or shut and as movers stand
/// at different times.
class EdgeFinder {
 public:
  /// An edge that has yet to be given its node.
  struct Outcome {
    Edge edge;
    /// These two are where it ends. There is no place if the player died.
    std::optional<Place> place;
    Pose pose;
  };

  EdgeFinder(const Course& course, Rehearsal& rehearsal) : course_(course), rehearsal_(rehearsal) {}

  std::vector<Outcome> outcomes_of(const Pose& pose, const Manoeuvre& manoeuvre);

 private:
  /// Tries it with the locks `open`, and then with each other lock opened that it comes near and
  /// that is not yet `decided`.
  void try_locks(const Pose& pose, const Manoeuvre& manoeuvre, LockSet open, LockSet decided,
                 std::vector<Outcome>& found);
  /// Adds the locks that any of its paths comes near to `met`.
  std::vector<Outcome> try_times(const Pose& pose, const Manoeuvre& manoeuvre, LockSet& met);
  bool keeps_time_with(std::uint32_t mover, const Place& place) const;
  std::vector<Pose> later_starts(const Pose& pose, const Place& place,
                                 const std::vector<std::uint32_t>& near) const;
  Outcome outcome_of(const Attempt& attempt, const Manoeuvre& manoeuvre) const;

  const Course& course_;
  Rehearsal& rehearsal_;
};

}  // namespace seamless::navigation
