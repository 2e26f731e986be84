#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "sim/core/match_call.hpp"

namespace seamless::sim {

/// Holds joins, leaves and messages for the next step. It lets only so much of each player's
/// through in a step, so that a burst from one client can neither stall the room nor drive rules
/// that answer it past their limits.
class CallQueue {
 public:
  void add_join(const Player& player);
  /// Drops what the player sent beyond its share of the next step.
  void add_leave(PlayerId id);
  /// False if the sender is too far ahead.
  bool add_message(PlayerId sender, std::string_view data);
  void add_loading(const PlayerLoading& change) { waiting_.emplace_back(change); }
  void add_away(const PlayerAway& change) { waiting_.emplace_back(change); }
  bool is_empty() const { return waiting_.empty(); }

  /// Moves on to the next step's calls.
  void advance();
  std::span<const MatchCall> current() const { return current_; }

 private:
  std::vector<MatchCall> waiting_;
  std::vector<MatchCall> current_;
  std::array<std::size_t, max_players> backlog_bytes_{};
};

}  // namespace seamless::sim
