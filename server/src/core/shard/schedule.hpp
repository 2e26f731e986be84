#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <seamless/protocol/basics.hpp>

namespace seamless::server {

class Room;

/// Spreads rooms evenly over the tick period, and their snapshots over the ticks between two.
/// Deadlines are counted from the start, so lateness never adds up to drift.
class Schedule {
 public:
  static constexpr std::size_t slots_per_tick = 8;
  /// A shard that falls further behind than this skips ticks rather than race through them.
  static constexpr std::chrono::milliseconds max_catch_up{250};

  struct Turn {
    Room* room;
    bool has_snapshot;
  };

  Schedule(int tick_rate, int snapshot_rate, protocol::Time start);

  void add(Room* room, protocol::Time now);
  void remove(Room* room);

  bool empty() const { return room_count_ == 0; }
  protocol::Time next_deadline() const;
  protocol::Duration tick_period() const;
  double snapshots_per_s() const;

  /// Gives up whole ticks until the rest can be caught up, and returns how many.
  std::uint64_t skip_backlog(protocol::Time now);

  /// The rooms of the next slot, which then counts as run. Valid until the next call.
  std::span<const Turn> take_slot();

 private:
  std::uint64_t slots_until(protocol::Time time) const;

  std::uint64_t slots_per_s_;
  protocol::Time start_;
  std::uint64_t next_slot_ = 0;
  /// One for each slot from one snapshot to the next, with the rooms that send theirs in it.
  std::vector<std::vector<Room*>> phases_;
  std::size_t room_count_ = 0;
  std::vector<Turn> turns_;
};

}  // namespace seamless::server
