#pragma once

#include <algorithm>
#include <chrono>

#include <seamless/protocol/basics.hpp>

namespace seamless::server {

/// Holds what rules print to a rate, with up to five seconds' worth at once.
class LogAllowance {
 public:
  static constexpr int lines_per_s_of_a_room = 10;
  static constexpr int lines_per_s_of_a_shard = 100;

  explicit LogAllowance(int lines_per_s) : interval_(protocol::from_seconds(1.0 / lines_per_s)) {}

  bool take(protocol::Time now) {
    const protocol::Time due = std::max(paid_until_, now - std::chrono::seconds(5)) + interval_;
    if (due <= now) paid_until_ = due;
    return due <= now;
  }

 private:
  protocol::Duration interval_;
  protocol::Time paid_until_;
};

}  // namespace seamless::server
