#pragma once

#include <array>

#include <seamless/protocol/round_trip.hpp>

namespace seamless::server {

/// Measures the way to one client, and thins out its snapshots while that is congested.
///
/// Congestion shows as a queue, which lengthens the round trip, or as heavy loss. Moderate loss
/// alone is a radio link, on which sending less would only make the game worse.
class LinkMonitor {
 public:
  static constexpr int max_interval = 8;

  explicit LinkMonitor(protocol::Time now) : review_at_(now), floor_renewal_at_(now) {}

  void sample_round_trip(protocol::Duration measured);
  void sample_delivery(unsigned sent, unsigned received);
  /// Call whenever the room has a snapshot. True if this client should be sent it.
  bool takes_snapshot(protocol::Time now);

  const protocol::RoundTrip& round_trip() const { return round_trip_; }
  double loss() const { return loss_; }
  /// The client gets one snapshot in this many.
  int interval() const { return interval_; }

 private:
  void review(protocol::Time now);

  protocol::RoundTrip round_trip_;
  /// The shortest round trip of this period and of the last: that of the empty path.
  std::array<protocol::Duration, 2> floors_{protocol::Duration::max(), protocol::Duration::max()};
  double loss_ = 0;
  int interval_ = 1;
  int skipped_ = 0;
  int calm_reviews_ = 0;
  protocol::Time review_at_;
  protocol::Time floor_renewal_at_;
};

}  // namespace seamless::server
