#pragma once

#include <algorithm>
#include <array>
#include <chrono>

#include "core/stats.hpp"

namespace seamless::server {

/// Measures one room, and holds it to its share of the shard's time with a token bucket. A room
/// that has overdrawn sits out its turns, so its ticks are spread out and no other room's are.
///
/// It counts time on the clock rather than on the processor, since rules that block hold up their
/// neighbours just as rules that compute do. The match never sees any of it, so replays agree.
class RoomBudget {
 public:
  /// A room that has been slowed for this long is closed.
  static constexpr std::chrono::seconds max_strain{10};
  /// Enough for a change of level, and well within what a shard catches up on.
  static constexpr std::chrono::milliseconds max_credit{50};

  explicit RoomBudget(protocol::Duration tick_period) : tick_period_(tick_period) {}

  /// Once for each tick period. False if the room has to sit this one out.
  bool take_turn(double share);
  /// After each tick, with how long it took.
  void charge(protocol::Duration took);
  /// Keeps this part of the averages' past.
  void fade(double kept);

  RoomCost cost() const;
  /// The share that it would take at full speed.
  double demand() const { return ticks_ > 0 ? spent_ / ticks_ : 0; }
  /// Of the last 60 to 120.
  protocol::Duration longest_tick() const { return std::ranges::max(longest_ticks_); }

  /// Strain is time for which the room has been at fault. A negative amount relieves it.
  void add_strain(protocol::Duration amount);
  bool is_exhausted() const { return strain_ >= max_strain; }
  /// True at most twice a minute, so that no room floods the log.
  bool take_warning(protocol::Time now);

 private:
  protocol::Duration tick_period_;
  protocol::Duration credit_ = max_credit;
  /// Of the window of ticks that is under way, and of the one before.
  std::array<protocol::Duration, 2> longest_ticks_{};
  int ticks_in_window_ = 0;
  /// For how much longer it counts as slow.
  protocol::Duration slow_for_{};
  protocol::Duration strain_{};
  protocol::Time next_warning_;

  /// Fading sums. The time spent is in tick periods.
  double turns_ = 0;
  double ticks_ = 0;
  double spent_ = 0;
};

}  // namespace seamless::server
