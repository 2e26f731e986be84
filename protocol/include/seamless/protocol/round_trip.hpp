#pragma once

#include <algorithm>
#include <chrono>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

/// The smoothed round trip and its deviation, with the gains of RFC 6298.
class RoundTrip {
 public:
  void sample(Duration measured) {
    measured = std::max(measured, Duration::zero());
    if (!sampled_) mean_ = measured;
    sampled_ = true;
    deviation_ += (std::chrono::abs(measured - mean_) - deviation_) / 4;
    mean_ += (measured - mean_) / 8;
  }

  Duration mean() const { return mean_; }
  Duration deviation() const { return deviation_; }
  /// Allows for a peer that only acknowledges on its next frame or tick.
  Duration resend_timeout() const { return mean_ + 4 * deviation_ + std::chrono::milliseconds(50); }

 private:
  Duration mean_ = std::chrono::milliseconds(150);
  Duration deviation_ = std::chrono::milliseconds(10);
  bool sampled_ = false;
};

}  // namespace seamless::protocol
