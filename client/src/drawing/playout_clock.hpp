#pragma once

#include <deque>
#include <optional>

#include <seamless/protocol/basics.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::client {

/// Chooses the moment at which other bodies are drawn: as recent as it can be while the next
/// snapshot nearly always comes in time. Jitter, loss and a lower snapshot rate all hold it back.
class PlayoutClock {
 public:
  static constexpr double max_delay_s = 0.4;

  explicit PlayoutClock(int tick_rate) : tick_rate_(tick_rate) {}

  void on_snapshot(sim::Tick tick, protocol::Time now);
  /// Moves on to `now`, and returns the tick to draw.
  double advance(protocol::Time now);
  /// How long a snapshot waits, on average, between its arrival and being drawn.
  protocol::Duration delay() const;

 private:
  /// In seconds by which the local clock is ahead of a tick's own time.
  struct Arrival {
    /// When this snapshot came.
    double transit_s;
    /// The lag that it would have taken not to run out of snapshots before it came.
    double needed_s;
  };

  double choose_lag() const;

  int tick_rate_;
  std::deque<Arrival> arrivals_;
  sim::Tick newest_tick_ = 0;
  protocol::Time newest_time_;

  double target_lag_s_ = 0;
  double lag_s_ = 0;
  std::optional<protocol::Time> advanced_;
};

}  // namespace seamless::client
