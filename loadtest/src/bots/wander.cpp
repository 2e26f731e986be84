#include "bots/wander.hpp"

#include <algorithm>
#include <cmath>

namespace seamless::loadtest {
namespace {

constexpr double jump_hold_s = 0.3;
constexpr double extra_from_s = 0.35;
constexpr double extra_until_s = 0.85;
/// How long a jump waits for the ground, which a bot that is wedged somewhere never gets.
constexpr double jump_patience_s = 2;
/// Jumps keep to their own schedule, and make up for this much delay.
constexpr double jump_arrears_s = 1;
/// By then a turn has brought it well up to speed, so that slowness means an obstacle.
constexpr double turn_s = 0.3;
constexpr float blocked_share_of_run_speed = 0.3F;

}  // namespace

Wander::Wander(std::uint64_t seed, sim::Buttons extra)
    : random_(seed), extra_(extra), rightwards_(random_.chance(0.5)) {}

void Wander::hear(const protocol::Message& message, Tally& /*tally*/) {
  if (const auto* stage = std::get_if<protocol::Stage>(&message)) {
    tick_rate_ = stage->settings.tick_rate;
    run_speed_ = stage->settings.player.run_speed;
  }
}

void Wander::see(const client::Snapshot& snapshot, const sim::Body& self) {
  seen_at_ = snapshot.frame.tick;
  if (self.has(sim::body_flag::grounded)) grounded_at_ = seen_at_;
  const float speed = rightwards_ ? self.velocity.x : -self.velocity.x;
  blocked_ =
      seen_at_ > turned_at_ + ticks(turn_s) && speed < blocked_share_of_run_speed * run_speed_;
}

sim::Buttons Wander::buttons(sim::Tick tick) {
  if (seen_at_ == 0) return 0;
  if (asked_at_ == 0 || tick - asked_at_ > ticks(1)) restart(tick);
  asked_at_ = tick;
  if (blocked_ || tick >= turn_due_) turn(tick);

  // A press in the air would be lost.
  const bool landed = grounded_at_ == seen_at_ && seen_at_ > jumped_at_ + ticks(jump_hold_s);
  if (tick >= jump_due_ && (landed || tick >= jump_due_ + ticks(jump_patience_s))) {
    jumped_at_ = tick;
    jump_due_ = std::max(jump_due_ + ticks(jump_arrears_s), tick) - ticks(jump_arrears_s) +
                ticks(random_.between(0.75, 1.1));
  }
  const bool jumping = tick - jumped_at_ < ticks(jump_hold_s);
  const bool uses_extra =
      tick - jumped_at_ >= ticks(extra_from_s) && tick - jumped_at_ < ticks(extra_until_s);
  return (uses_extra ? extra_ : 0) | (rightwards_ ? sim::button::right : sim::button::left) |
         (jumping ? sim::button::jump : 0);
}

sim::Tick Wander::ticks(double seconds) const { return std::lround(seconds * tick_rate_); }

void Wander::restart(sim::Tick tick) {
  turn(tick);
  jumped_at_ = 0;
  jump_due_ = tick + ticks(random_.between(0, 1));
}

void Wander::turn(sim::Tick tick) {
  rightwards_ = !rightwards_;
  blocked_ = false;
  turned_at_ = tick;
  turn_due_ = tick + ticks(random_.between(1, 4));
}

}  // namespace seamless::loadtest
