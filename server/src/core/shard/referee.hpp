#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/shard/room.hpp"
#include "core/shard/time_share.hpp"

namespace seamless::server {

/// Keeps the rooms of one shard from harming each other. It sets the share that their budgets
/// hold them to, names the slow ones in the log, and picks those that have to go.
class Referee {
 public:
  using Rooms = std::map<RoomId, std::unique_ptr<Room>>;

  explicit Referee(const Rooms& rooms) : rooms_(rooms) {}

  double share() const { return share_.limit; }
  /// How late the shard may run through a few rooms' long ticks alone. It will catch up on that
  /// by itself, so it is no sign of overload and no reason to take snapshots from the others.
  protocol::Duration excused_lateness() const { return excused_lateness_; }

  /// For a tick so long that the shard has to skip ticks of every room.
  void note_stall(Room& room, protocol::Duration took, protocol::Time now);
  /// Returns the room to close, if there is one. `overhead` is as for `divide_time`.
  Room* review(double overhead, protocol::Duration elapsed, protocol::Time now);

 private:
  void judge(Room& room, protocol::Duration elapsed, protocol::Time now);
  Room* pick_exhausted();

  const Rooms& rooms_;
  TimeShare share_;
  protocol::Duration excused_lateness_{};
  std::vector<Demand> demands_;
};

}  // namespace seamless::server
