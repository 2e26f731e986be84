#include "connection/input_clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace seamless::client {
namespace {

using namespace std::chrono_literals;
using protocol::Duration;
using protocol::Time;

constexpr auto first_deviation = 4ms;
/// Beyond this, more margin would be a worse lag than the inputs that it saves.
constexpr auto max_deviation = 40ms;
constexpr auto fixed_margin = 2ms;
constexpr int deviations_of_margin = 3;
constexpr int averaged_samples = 24;

/// A sample this far out is a hiccup, unless the next few agree: then the link has changed.
constexpr auto outlier_distance = 80ms;
constexpr int outliers_to_believe = 4;

/// Nobody notices a game that runs a twentieth fast or slow.
constexpr int slew_divisor = 20;
/// Being late loses inputs, while being early only delays them, and jumping back is a freeze.
constexpr auto jump_when_late_by = 60ms;
constexpr auto jump_when_early_by = 300ms;

/// `long_wait_` settles where one wait in 500 is longer.
constexpr Duration wait_rise = 2ms;
constexpr Duration wait_fall = wait_rise / 500;
/// No margin would help a game that has stalled, or whose tab is hidden.
constexpr Duration max_wait = 70ms;

}  // namespace

InputClock::InputClock(int tick_rate, sim::Tick tick, Time last_moment)
    : tick_rate_(tick_rate),
      origin_tick_(tick),
      last_moment_(last_moment),
      deviation_(first_deviation),
      origin_(last_moment - margin(0)),
      steered_at_(last_moment) {}

double InputClock::read(Time now) const {
  const Time origin = now == steered_at_ ? origin_ - last_steering_ : origin_;
  return static_cast<double>(origin_tick_) + protocol::to_seconds(now - origin) * tick_rate_;
}

sim::Tick InputClock::tick(Time now) const {
  const double ticks = std::floor(protocol::to_seconds(now - origin_) * tick_rate_);
  return origin_tick_ + static_cast<std::int64_t>(ticks);
}

Duration InputClock::span(std::int64_t ticks) const {
  return protocol::from_seconds(static_cast<double>(ticks) / tick_rate_);
}

Duration InputClock::since_origin(sim::Tick tick) const {
  return span(static_cast<std::int64_t>(tick - origin_tick_));
}

void InputClock::sample(sim::Tick tick, Time last_moment) {
  const Duration error = last_moment - since_origin(tick) - last_moment_;
  if (samples_ > 0 && std::chrono::abs(error) > outlier_distance + 4 * deviation_) {
    if (++outliers_in_a_row_ < outliers_to_believe) return;
    samples_ = 0;
  }
  outliers_in_a_row_ = 0;
  if (samples_ > 0) deviation_ += (std::chrono::abs(error) - deviation_) / averaged_samples;
  deviation_ = std::min<Duration>(deviation_, max_deviation);
  samples_ = std::min(samples_ + 1, averaged_samples);
  last_moment_ += error / samples_;
}

void InputClock::sample_wait(Duration wait) {
  if (wait <= max_wait) long_wait_ += wait > long_wait_ ? wait_rise : -wait_fall;
}

Duration InputClock::margin(int spare_ticks) const {
  return long_wait_ + span(spare_ticks) + deviations_of_margin * deviation_ + fixed_margin;
}

void InputClock::steer(Time now, int spare_ticks) {
  if (now <= steered_at_) return;
  const Duration most = (now - std::exchange(steered_at_, now)) / slew_divisor;
  const Duration early_by = last_moment_ - margin(spare_ticks) - origin_;
  const bool jumps = early_by < -jump_when_late_by || early_by > jump_when_early_by;
  last_steering_ = jumps ? early_by : std::clamp(early_by, -most, most);
  origin_ += last_steering_;
}

}  // namespace seamless::client
