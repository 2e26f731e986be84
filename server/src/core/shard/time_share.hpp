// How a shard divides its time among its rooms. Shares are fractions of one core.
#pragma once

#include <vector>

namespace seamless::server {

/// A room that stays within this is never slowed, however busy its shard. So a shard that merely
/// has too many rooms treats them all alike.
constexpr double min_room_share = 0.05;
/// The most for a room that has neighbours, since they wait while it ticks.
constexpr double max_room_share = 0.5;
/// The rest is for catching up.
constexpr double usable_share = 0.9;

struct TimeShare {
  /// What any one room may take.
  double limit = max_room_share;
  /// A room that wants more than this is out of line with the others on its shard.
  double outlier = usable_share;
};

/// What a room would take if it ran at full speed.
struct Demand {
  double share = 0;
  bool has_clients = false;
};

/// Max-min fairness: modest rooms get all that they want, and the others split the rest equally.
/// `overhead` is what the shard spends outside its rooms. Sorts `demands`.
TimeShare divide_time(std::vector<Demand>& demands, double overhead);

}  // namespace seamless::server
