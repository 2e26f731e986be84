#pragma once

#include <seamless/protocol/basics.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::client {

/// Decides when each tick's input is due, so that it reaches the server just early enough.
///
/// The server says how early an input came. Added to when that input was sent, this gives the last
/// moment at which it could have been sent: a fact about the link, whatever this clock has done
/// since. The clock keeps a margin before that moment, and there is no feedback loop to swing.
class InputClock {
 public:
  /// `last_moment` is a first guess for `tick`.
  InputClock(int tick_rate, sim::Tick tick, protocol::Time last_moment);

  /// In ticks. The input for tick N is due when it reaches N. Steering shows from the next frame
  /// on, so that a frame is drawn by the same clock that its ticks were due by.
  double read(protocol::Time now) const;
  /// The newest that is due. Exact, whatever tick a server has named.
  sim::Tick tick(protocol::Time now) const;
  protocol::Time due(sim::Tick tick) const { return origin_ + since_origin(tick); }
  protocol::Duration span(std::int64_t ticks) const;

  void sample(sim::Tick tick, protocol::Time last_moment);
  /// For how long after it is due an input may lie unsent.
  void sample_wait(protocol::Duration wait);
  /// Runs a little fast or slow until it is in step, or jumps if it is far out. It is then early
  /// enough for the packets of `spare_ticks` later ticks to be in time too.
  void steer(protocol::Time now, int spare_ticks);

 private:
  protocol::Duration since_origin(sim::Tick tick) const;
  protocol::Duration margin(int spare_ticks) const;

  int tick_rate_;
  /// The times below are all for this tick.
  sim::Tick origin_tick_;
  protocol::Time last_moment_;
  protocol::Duration deviation_;
  /// Few waits are longer.
  protocol::Duration long_wait_{};
  protocol::Time origin_;
  protocol::Time steered_at_;
  protocol::Duration last_steering_{};
  int samples_ = 0;
  int outliers_in_a_row_ = 0;
};

}  // namespace seamless::client
