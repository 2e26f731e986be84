#pragma once

#include <algorithm>
#include <array>

#include <seamless/sim/types.hpp>

namespace seamless::client {

/// The inputs of recent ticks, to simulate them again.
class InputLog {
 public:
  /// Two seconds at the highest tick rate.
  static constexpr sim::Tick capacity = 512;

  /// Ticks that the clock jumped over repeat the last input, as they do on the server.
  void record(sim::Tick tick, const sim::PlayerInput& input) {
    const sim::PlayerInput last = at(newest_);
    const sim::Tick gap = std::min(tick - newest_, capacity);
    for (sim::Tick back = 1; back < gap; ++back) inputs_[(tick - back) % capacity] = last;
    inputs_[tick % capacity] = input;
    newest_ = tick;
  }
  /// For a tick still to come, the newest.
  sim::PlayerInput at(sim::Tick tick) const { return inputs_[std::min(tick, newest_) % capacity]; }
  sim::Tick newest() const { return newest_; }

 private:
  std::array<sim::PlayerInput, capacity> inputs_{};
  sim::Tick newest_ = 0;
};

}  // namespace seamless::client
