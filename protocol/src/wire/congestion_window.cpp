#include <algorithm>
#include <chrono>

#include <seamless/protocol/congestion_window.hpp>

namespace seamless::protocol {
namespace {

/// More than jitter, a client's frame and a server's tick add up to on a link with room to spare.
constexpr std::chrono::milliseconds max_queue_delay(80);
constexpr double max_loss_share = 0.2;
/// The share follows about one full window of segments.
constexpr double loss_share_gain = 1.0 / 64;

}  // namespace

void CongestionWindow::on_round_trip(Duration measured, Time now) {
  least_round_trip_ = std::min(least_round_trip_, measured);
  if (measured - least_round_trip_ > max_queue_delay) halve(measured, now);
}

void CongestionWindow::on_arrival(std::size_t segment_bytes, bool has_more, Time now) {
  loss_share_ -= loss_share_ * loss_share_gain;
  if (has_more && now >= rests_until_ && loss_share_ <= max_loss_share) {
    bytes_ = std::min(bytes_ + segment_bytes, max_bytes);
  }
}

void CongestionWindow::on_loss(Duration resend_timeout, Time now) {
  loss_share_ += (1 - loss_share_) * loss_share_gain;
  if (loss_share_ > max_loss_share) halve(resend_timeout, now);
}

void CongestionWindow::halve(Duration round_trip, Time now) {
  if (now < rests_until_) return;
  bytes_ = std::max(bytes_ / 2, min_bytes);
  rests_until_ = now + round_trip;
}

}  // namespace seamless::protocol
