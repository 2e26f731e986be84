#pragma once

#include <map>
#include <string>

#include "core/gate/room_entry.hpp"
#include "core/options.hpp"

namespace seamless::server {

/// The journal of each room's match: in memory for a move, and in the store for a crash.
class Journals {
 public:
  explicit Journals(const HostOptions& options) : options_(options) {}

  void add(const RoomEntry& room, const JournalEntry& entry);
  /// For a match that was played again.
  void take_over(const RoomEntry& room, Journal journal);
  void note_roster(const RoomEntry& room);
  /// What the store has of a room that was given up stays, to send its clients after it.
  void forget(const RoomEntry& room);

  /// Null before the first tick, and once it has passed a limit.
  const Journal* find(RoomId room) const;
  /// Which limit. Empty if none.
  std::string why_lost(RoomId room) const;
  std::size_t bytes() const { return bytes_; }

 private:
  struct Kept {
    JournalKey key = 0;
    Journal journal;
    std::string why_lost;
    /// Since the store's copy was last written whole.
    std::size_t rosters = 0;
  };

  void lose(Kept& kept, std::string why);

  const HostOptions& options_;
  protocol::ReplayEncoder encoder_;
  std::map<RoomId, Kept> kept_;
  std::size_t bytes_ = 0;
  /// The same for all rooms.
  int tick_rate_ = 0;
};

}  // namespace seamless::server
