#include "core/shard/link_monitor.hpp"

#include <algorithm>

namespace seamless::server {
namespace {

using namespace std::chrono_literals;

constexpr auto review_period = 500ms;
/// A route that has become longer for good stops looking like a queue after two of these.
constexpr auto floor_period = 10s;
constexpr auto max_queue_delay = 100ms;
constexpr double max_loss = 0.4;
constexpr double loss_gain = 1.0 / 64;
constexpr int calm_reviews_to_recover = 2;

}  // namespace

void LinkMonitor::sample_round_trip(protocol::Duration measured) {
  round_trip_.sample(measured);
  floors_[0] = std::min(floors_[0], measured);
}

void LinkMonitor::sample_delivery(unsigned sent, unsigned received) {
  if (sent == 0) return;
  const double lost_share = 1 - static_cast<double>(std::min(received, sent)) / sent;
  // Each snapshot of a thinned stream speaks for those left out, so recovery is no slower.
  loss_ += (lost_share - loss_) * std::min(loss_gain * sent * interval_, 1.0);
}

bool LinkMonitor::takes_snapshot(protocol::Time now) {
  if (now >= review_at_) review(now);
  if (++skipped_ < interval_) return false;
  skipped_ = 0;
  return true;
}

void LinkMonitor::review(protocol::Time now) {
  review_at_ = now + review_period;
  const protocol::Duration queue_delay = round_trip_.mean() - std::ranges::min(floors_);
  if (queue_delay > max_queue_delay + round_trip_.deviation() || loss_ > max_loss) {
    interval_ = std::min(interval_ * 2, max_interval);
    calm_reviews_ = 0;
  } else if (++calm_reviews_ >= calm_reviews_to_recover) {
    interval_ = std::max(interval_ - 1, 1);
    calm_reviews_ = 0;
  }
  if (now >= floor_renewal_at_) {
    floor_renewal_at_ = now + floor_period;
    floors_ = {protocol::Duration::max(), floors_[0]};
  }
}

}  // namespace seamless::server
