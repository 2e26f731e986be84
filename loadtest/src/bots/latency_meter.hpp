#pragma once

#include <deque>

#include <seamless/client/internal/connection.hpp>

#include "report/histogram.hpp"

namespace seamless::loadtest {

/// Times each input packet from when it was due until a snapshot shows its newest tick. A bot that
/// falls behind therefore shows as latency, where timing from the send itself would hide it.
class LatencyMeter {
 public:
  explicit LatencyMeter(protocol::Duration send_interval) : send_interval_(send_interval) {}

  /// This packet stands in for all those that were due between `due` and `now`.
  void sent(sim::Tick newest_input, protocol::Time due, protocol::Time now) {
    for (; due <= now && pending_.size() < max_pending; due += send_interval_) {
      pending_.push_back({newest_input, due});
    }
  }

  void seen(const client::Snapshot& snapshot, protocol::Time arrival, Histogram& latency_s) {
    const sim::Tick shown = std::min(snapshot.frame.tick, snapshot.acknowledged_input);
    for (; !pending_.empty() && pending_.front().tick <= shown; pending_.pop_front()) {
      latency_s.add(protocol::to_seconds(arrival - pending_.front().due));
    }
  }

  /// The packets that no snapshot will now answer took at least this long.
  void give_up(protocol::Time now, Histogram& latency_s) {
    for (const Send& send : pending_) latency_s.add(protocol::to_seconds(now - send.due));
    pending_.clear();
  }

 private:
  /// More than a session's longest silence holds.
  static constexpr std::size_t max_pending = 2048;

  struct Send {
    sim::Tick tick;
    protocol::Time due;
  };

  protocol::Duration send_interval_;
  std::deque<Send> pending_;
};

}  // namespace seamless::loadtest
