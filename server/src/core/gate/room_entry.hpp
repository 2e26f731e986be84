#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "core/game.hpp"
#include "core/journal.hpp"
#include "core/roster.hpp"
#include "core/stats.hpp"

namespace seamless::server {

/// A room as the gate knows it.
struct RoomEntry : Roster {
  enum class Phase : std::uint8_t {
    running,
    /// Its match is being played again, or waits for its source to give it up. It has no shard yet.
    arriving,
    /// It stands still, or is about to, so that it can leave.
    frozen,
  };

  RoomId id = 0;
  JournalKey key = 0;
  Phase phase = Phase::running;
  std::size_t shard = 0;
  /// With its set-up, for its next match.
  SharedGame playing;
  /// It plays a level that its game lacks, and so is only for those who ask for that.
  bool has_stored_level = false;
  std::string level;
  sim::Openness openness;
  RoomCost cost;
  /// When it opened, or its last match ended.
  protocol::Time waiting_since;
  protocol::Time reserved_until;
  std::optional<protocol::Time> drain_deadline;

  std::size_t players() const { return std::ranges::count_if(members, &Member::has_seat); }
  std::size_t spectators() const { return members.size() - players(); }
  std::size_t held(Hold::Place place) const {
    return std::ranges::count(holds, place, &Hold::place);
  }
  std::size_t free_seats() const {
    return size - std::min(size, players() + held(Hold::Place::seat));
  }
  bool is_listed() const { return setup.is_public && !has_stored_level && !drain_deadline; }

  RoomSummary summary() const {
    return {id,       name,       level, shard, players(), spectators(),
            size,     cost,       game,  code,  setup,     held(Hold::Place::seat),
            openness, is_listed()};
  }
};

}  // namespace seamless::server
