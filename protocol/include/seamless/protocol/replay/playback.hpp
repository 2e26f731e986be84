#pragma once

#include <functional>

#include <seamless/protocol/replay/reader.hpp>

#include "sim/level/state_view.hpp"

namespace seamless::protocol {

/// A replay at any moment, for watching. It simulates nothing, so it does not matter which
/// release made the replay. The replay must outlive it.
class Playback {
 public:
  using Listener = std::function<void(const Message&)>;

  explicit Playback(const Replay& replay);

  /// Moves to `tick`, or to the nearer end, and tells `listener` each message on the way that a
  /// spectator would have got. Going back starts over from the first, a Stage with `new_match`.
  /// Throws ReplayError or sim::LevelError.
  void seek(double tick, const Listener& listener);

  // These hold from the first seek on.
  const sim::SharedLevel& level() const { return level_; }
  const sim::SharedClasses& classes() const { return classes_; }
  /// Fields and devices, as a spectator saw them.
  sim::StateView view() const { return {*level_, *classes_, fields_, replay_->tick_rate()}; }
  /// The snapshots on either side, to draw between. At either end of a stage they are the same.
  const Frame& before() const { return shot_of_stage(before_, after_); }
  const Frame& after() const { return shot_of_stage(after_, before_); }

 private:
  struct Shot {
    Frame frame;
    /// 0 for no snapshot.
    sim::Tick stage_tick = 0;
  };

  void tell_messages(sim::Tick target, const Listener& listener);
  void find_frames(sim::Tick target);
  const Frame& shot_of_stage(const Shot& wanted, const Shot& other) const;

  const Replay* replay_;
  /// `frames_` runs ahead of `messages_`, to the next snapshot.
  ReplayCursor messages_;
  ReplayCursor frames_;
  sim::Tick tick_;
  sim::Tick stage_tick_ = 0;
  sim::LevelHash level_hash_{};
  sim::SharedLevel level_;
  sim::SharedClasses classes_;
  sim::FieldTable fields_;
  Shot before_;
  Shot after_;
};

}  // namespace seamless::protocol
