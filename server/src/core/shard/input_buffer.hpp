#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include <seamless/protocol/frame.hpp>
#include <seamless/protocol/payload.hpp>

#include "core/carried.hpp"

namespace seamless::server {

/// A seat's jitter buffer. Each tick takes exactly one input, the one that was meant for it, so
/// however many a client sends, and however early, its player moves no faster.
class InputBuffer {
 public:
  struct Taken {
    sim::PlayerInput input;
    /// Ticks that have turned out, since the last `take`, to have run with the input that was meant
    /// for them, and with another. None counts until an input has been in time.
    std::uint32_t timely = 0;
    std::uint32_t missed = 0;
  };

  /// `tick` is the last that the room has run.
  InputBuffer(sim::Tick tick, int tick_rate);

  InputState state() const;
  void go_on_from(const InputState& state);

  void receive(const protocol::Input& input, protocol::Time now);
  /// For the next tick. The last input stands for `input_lifetime`, and is then at rest.
  Taken take();
  /// For the ticks after the one just taken. Until an input has come, `held` stands.
  protocol::ComingButtons coming(sim::Buttons held) const;
  /// For the snapshot of the tick just taken, which was due at `deadline`.
  std::optional<protocol::InputReceipt> receipt(protocol::Time deadline) const;
  std::uint64_t missed() const { return missed_; }

 private:
  static constexpr std::size_t capacity = 128;

  void put(sim::Tick tick, const sim::PlayerInput& input);
  /// Adds to `count` the ticks up to `last` that have not been counted.
  void judge(sim::Tick last, std::uint32_t& count);
  sim::PlayerInput at(std::size_t place) const;

  sim::Tick tick_;
  sim::Tick lifetime_;
  /// The newest known for a tick that has been run, even if it came too late for that tick.
  sim::PlayerInput last_input_;
  sim::Tick last_tick_;
  bool started_ = false;
  sim::Tick judged_tick_;
  Taken next_;
  std::uint64_t missed_ = 0;
  std::optional<sim::Tick> newest_tick_;
  protocol::Time newest_arrival_;
  /// By tick modulo the capacity.
  std::bitset<capacity> present_;
  std::array<sim::Buttons, capacity> buttons_{};
  /// The same inputs in full. It stays empty in a game that has only those buttons.
  std::vector<sim::PlayerInput> whole_;
};

}  // namespace seamless::server
