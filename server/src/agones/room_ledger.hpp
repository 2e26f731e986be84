#pragma once

#include <cstdint>
#include <deque>

#include <seamless/protocol/basics.hpp>

namespace seamless::server::agones {

struct Counter {
  std::int64_t count = 0;
  std::int64_t capacity = 0;
};

/// Keeps Agones's `rooms` counter equal to the open rooms plus the allocations still awaited.
///
/// An allocation shows only as a rise in the count, so which room it was for is a guess. Every
/// reading is therefore squared with the rooms that are really open, and a wrong guess or a lost
/// reply mends itself.
class RoomLedger {
 public:
  /// An allocation for which no room opens within `patience` is given back.
  explicit RoomLedger(protocol::Duration patience) : patience_(patience) {}

  /// The `countDiff` to send. `opened` is the number of rooms that have opened since the start.
  std::int64_t due(Counter counter, std::int64_t opened, std::int64_t open, protocol::Time now);
  /// Agones has accepted `difference`.
  void settle(std::int64_t difference) { in_use_ += difference; }

 private:
  protocol::Duration patience_;
  /// When each allocation that no room has taken yet was first seen, the oldest first.
  std::deque<protocol::Time> awaited_;
  /// The rest of the count: rooms that are open, or closed and not yet given back.
  std::int64_t in_use_ = 0;
  std::int64_t opened_ = 0;
};

}  // namespace seamless::server::agones
