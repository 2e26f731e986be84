#include "drawing/playout_clock.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace seamless::client {
namespace {

/// About four seconds of snapshots, of which the worst two may come too late.
constexpr std::size_t window = 128;
constexpr std::size_t arrivals_per_outlier = 50;
/// The gap that is assumed until there are two snapshots.
constexpr double first_gap_s = 0.05;
/// How much faster or slower than life others move while the lag changes.
constexpr double max_slew = 0.08;

}  // namespace

void PlayoutClock::on_snapshot(sim::Tick tick, protocol::Time now) {
  const double gap_s =
      arrivals_.empty() ? first_gap_s : static_cast<double>(tick - newest_tick_) / tick_rate_;
  // Snapshots that piled up during one long frame say nothing about the link: the last one counts.
  if (!arrivals_.empty() && now == newest_time_) arrivals_.pop_back();
  if (arrivals_.size() == window) arrivals_.pop_front();

  const double transit_s =
      protocol::to_seconds(now.time_since_epoch()) - static_cast<double>(tick) / tick_rate_;
  arrivals_.push_back({transit_s, transit_s + gap_s});
  newest_tick_ = tick;
  newest_time_ = now;
  target_lag_s_ = choose_lag();
}

double PlayoutClock::choose_lag() const {
  std::array<double, window> needed_s{};
  const auto end = std::ranges::transform(arrivals_, needed_s.begin(), &Arrival::needed_s).out;
  const auto chosen = needed_s.begin() + arrivals_.size() / arrivals_per_outlier;
  std::nth_element(needed_s.begin(), chosen, end, std::greater<>());
  return std::min(*chosen, arrivals_.back().transit_s + max_delay_s);
}

double PlayoutClock::advance(protocol::Time now) {
  if (arrivals_.empty()) return 0;
  const double error_s = target_lag_s_ - lag_s_;
  if (!advanced_ || std::abs(error_s) > max_delay_s) {
    lag_s_ = target_lag_s_;
  } else {
    const double most_s = protocol::to_seconds(now - *advanced_) * max_slew;
    lag_s_ += std::clamp(error_s, -most_s, most_s);
  }
  advanced_ = now;
  return (protocol::to_seconds(now.time_since_epoch()) - lag_s_) * tick_rate_;
}

protocol::Duration PlayoutClock::delay() const {
  double sum_s = 0;
  for (const Arrival& arrival : arrivals_) sum_s += lag_s_ - arrival.transit_s;
  return protocol::from_seconds(advanced_ ? sum_s / static_cast<double>(arrivals_.size()) : 0);
}

}  // namespace seamless::client
