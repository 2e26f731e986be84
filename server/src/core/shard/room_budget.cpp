#include "core/shard/room_budget.hpp"

#include <algorithm>

namespace seamless::server {
namespace {

using protocol::Duration;

/// However deep its debt, a room ticks this often, so that its clients go on hearing from it.
constexpr std::chrono::seconds longest_rest(1);
constexpr int ticks_per_window = 60;
constexpr std::chrono::seconds warning_interval(30);

Duration part_of(Duration whole, double share) {
  return std::chrono::duration_cast<Duration>(whole * share);
}

}  // namespace

bool RoomBudget::take_turn(double share) {
  ++turns_;
  credit_ = std::clamp<Duration>(credit_ + part_of(tick_period_, share),
                                 -part_of(longest_rest, share), max_credit);
  const bool may_tick = credit_ >= Duration::zero();
  slow_for_ = may_tick ? std::max(slow_for_ - tick_period_, Duration::zero()) : longest_rest;
  return may_tick;
}

void RoomBudget::charge(Duration took) {
  // When the machine pauses, whichever room is ticking seems to take that long. So a long tick
  // counts in full only if this room has just had another.
  const Duration charged = std::min(took, std::max(longest_tick(), tick_period_ / 4));
  if (++ticks_in_window_ == ticks_per_window) {
    ticks_in_window_ = 0;
    longest_ticks_ = {Duration::zero(), longest_ticks_[0]};
  }
  longest_ticks_[0] = std::max(longest_ticks_[0], took);
  credit_ -= charged;
  ++ticks_;
  spent_ += protocol::to_seconds(charged) / protocol::to_seconds(tick_period_);
}

void RoomBudget::fade(double kept) {
  turns_ *= kept;
  ticks_ *= kept;
  spent_ *= kept;
}

RoomCost RoomBudget::cost() const {
  if (turns_ == 0) return {};
  return {.load = spent_ / turns_,
          .tick = part_of(tick_period_, demand()),
          .speed = ticks_ / turns_,
          .is_slow = slow_for_ > Duration::zero()};
}

void RoomBudget::add_strain(Duration amount) {
  strain_ = std::max(strain_ + amount, Duration::zero());
}

bool RoomBudget::take_warning(protocol::Time now) {
  if (now < next_warning_) return false;
  next_warning_ = now + warning_interval;
  return true;
}

}  // namespace seamless::server
