#pragma once

#include <algorithm>

#include <seamless/protocol/basics.hpp>

namespace seamless::server {

/// Kept as the time at which it will be full.
class TokenBucket {
 public:
  /// When full, it holds as much as comes in during `burst`.
  TokenBucket(double per_s, protocol::Duration burst)
      : cost_(protocol::from_seconds(1 / per_s)), burst_(std::max(burst, cost_)) {}

  [[nodiscard]] bool spend(protocol::Time now) {
    const protocol::Time full_at = std::max(full_at_, now) + cost_;
    if (full_at > now + burst_) return false;
    full_at_ = full_at;
    return true;
  }
  /// Takes back the last `spend`.
  void refund() { full_at_ -= cost_; }
  bool is_full(protocol::Time now) const { return full_at_ <= now; }

 private:
  protocol::Duration cost_;
  protocol::Duration burst_;
  protocol::Time full_at_;
};

}  // namespace seamless::server
