#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include <seamless/protocol/payload.hpp>

#include "core/carried.hpp"

namespace seamless::server {

/// A seat's jitter buffer. Each tick takes exactly one entry, the one that was meant for it, so
/// however many inputs a client sends, and however early, its player moves no faster.
class InputBuffer {
 public:
  enum class Source : std::uint8_t {
    timely,
    missed,
    /// No input has been in time yet: the client is still setting its clock.
    unstarted,
  };
  struct Taken {
    sim::PlayerInput input;
    Source source = Source::unstarted;
  };

  /// `tick` is the last that the room has run.
  InputBuffer(sim::Tick tick, int tick_rate);

  InputState state() const;
  void go_on_from(const InputState& state);

  void receive(const protocol::Input& input, protocol::Time now);
  /// For the next tick. A missing input repeats the last one briefly, then goes neutral.
  Taken take();
  /// For the snapshot of the tick just taken, which was due at `deadline`.
  std::optional<protocol::InputReceipt> receipt(protocol::Time deadline) const;
  std::uint64_t missed() const { return missed_; }

 private:
  static constexpr std::size_t capacity = 128;

  void put(sim::Tick tick, const sim::PlayerInput& input);
  sim::PlayerInput at(std::size_t place) const;

  sim::Tick tick_;
  sim::Tick repeat_ticks_;
  /// The newest known for a tick that has been run, even if it came too late for that tick.
  sim::PlayerInput last_input_;
  sim::Tick last_tick_;
  bool started_ = false;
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
