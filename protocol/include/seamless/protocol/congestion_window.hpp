#pragma once

#include <cstddef>

#include <seamless/protocol/payload.hpp>

namespace seamless::protocol {

/// How many bytes a reliable stream may have on the way. It doubles each round trip, and halves
/// when the link is full. A full link delays packets or drops many; a radio link drops a few
/// however little is sent, so a few losses change nothing.
class CongestionWindow {
 public:
  static constexpr std::size_t min_bytes = 8 * max_content_bytes;
  static constexpr std::size_t max_bytes = 64 * max_content_bytes;

  std::size_t bytes() const { return bytes_; }

  /// The stream had nothing on the way, and so no queue. The route may have changed since.
  void on_idle() { least_round_trip_ = Duration::max(); }
  void on_round_trip(Duration measured, Time now);
  /// It grows only while `has_more` to send, since only then is its size put to the test.
  void on_arrival(std::size_t segment_bytes, bool has_more, Time now);
  void on_loss(Duration resend_timeout, Time now);

 private:
  void halve(Duration round_trip, Time now);

  std::size_t bytes_ = min_bytes;
  /// After halving it rests for a round trip, until the effect can show.
  Time rests_until_;
  Duration least_round_trip_ = Duration::max();
  double loss_share_ = 0;
};

}  // namespace seamless::protocol
