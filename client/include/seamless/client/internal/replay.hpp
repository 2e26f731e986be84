// A `Client` that shows a replay in place of a server.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include <seamless/client/client.hpp>
#include <seamless/protocol/replay/reader.hpp>

namespace seamless::client {

/// A replay, and the moment of it that is to be shown.
class Playhead {
 public:
  explicit Playhead(protocol::Replay replay) : replay_(std::move(replay)) {}

  /// Plays on at `speed`, unless it is paused. The end pauses it.
  void advance(double elapsed_s);
  /// Goes there, or to the nearer end. In place of the notices on the way, the client gives a stage
  /// with `new_match`, and then the players and the published state.
  void seek(double position_s);

  const protocol::Replay& replay() const { return replay_; }
  double length_s() const;
  double position_s() const { return position_s_; }
  bool at_end() const { return position_s_ >= length_s(); }
  std::uint32_t seek_count() const { return seek_count_; }

  double speed = 1;
  bool paused = false;

 private:
  void move_to(double position_s);

  protocol::Replay replay_;
  double position_s_ = 0;
  std::uint32_t seek_count_ = 0;
};

/// A spectator whose every `update` shows the playhead's moment. Where the file turns out to make
/// no sense, it closes with the code "bad_replay".
Client watch_replay(std::shared_ptr<const Playhead> playhead);

}  // namespace seamless::client
