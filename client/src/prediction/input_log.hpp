#pragma once

#include <algorithm>
#include <array>

#include <seamless/sim/types.hpp>

namespace seamless::client {

/// The buttons of recent ticks, to simulate them again.
class InputLog {
 public:
  /// Two seconds at the highest tick rate.
  static constexpr sim::Tick capacity = 512;

  /// Ticks that the clock jumped over repeat the last buttons, as they do on the server.
  void record(sim::Tick tick, sim::Buttons buttons) {
    const sim::Buttons last = at(newest_);
    const sim::Tick gap = std::min(tick - newest_, capacity);
    for (sim::Tick back = 1; back < gap; ++back) buttons_[(tick - back) % capacity] = last;
    buttons_[tick % capacity] = buttons;
    newest_ = tick;
  }
  /// For a tick still to come, the newest.
  sim::Buttons at(sim::Tick tick) const { return buttons_[std::min(tick, newest_) % capacity]; }
  sim::Tick newest() const { return newest_; }

 private:
  std::array<sim::Buttons, capacity> buttons_{};
  sim::Tick newest_ = 0;
};

}  // namespace seamless::client
