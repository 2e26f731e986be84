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

/// The share of inputs that may be lost together with every packet that repeats them in time.
constexpr double tolerated_misses = 0.001;
constexpr double min_spare_packets = 1;
constexpr double max_spare_packets = 4;

}  // namespace

InputClock::InputClock(int tick_rate, int ticks_per_packet, sim::Tick tick, Time last_moment)
    : tick_rate_(tick_rate),
      ticks_per_packet_(ticks_per_packet),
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

Duration InputClock::margin(double loss) const {
  // N packets in a row are lost with the chance loss^N.
  const double packets = std::log(tolerated_misses) / std::log(std::clamp(loss, 0.001, 0.9));
  const double spare = std::clamp(packets - 1, min_spare_packets, max_spare_packets);
  // A packet's oldest new input waits for its newest.
  const double ticks = (ticks_per_packet_ - 1) + spare * ticks_per_packet_;
  return protocol::from_seconds(ticks / tick_rate_) + deviations_of_margin * deviation_ +
         fixed_margin;
}

void InputClock::steer(Time now, double loss) {
  if (now <= steered_at_) return;
  const Duration most = (now - std::exchange(steered_at_, now)) / slew_divisor;
  const Duration early_by = last_moment_ - margin(loss) - origin_;
  const bool jumps = early_by < -jump_when_late_by || early_by > jump_when_early_by;
  last_steering_ = jumps ? early_by : std::clamp(early_by, -most, most);
  origin_ += last_steering_;
}

}  // namespace seamless::client
