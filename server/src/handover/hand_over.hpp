// What an operator asks for: many rooms to one target.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "handover/departure.hpp"

namespace seamless::server::handover {

/// Gives a link of its own each time. Throws LinkError.
using Dial = std::function<Departure::Ask()>;

/// By the rooms' names here.
struct Summary {
  std::vector<std::string> moved;
  std::map<std::string, std::string> stayed;
  /// Why the link failed, if it did. The rooms that are in neither list were not tried.
  std::string failure;
};

std::vector<RoomId> running_rooms(Host& host);

/// A few at a time, each as soon as it has caught up. A room that is refused drains until
/// `drain_deadline`, if there is one.
Summary hand_over(Host& host, const Dial& dial, const std::vector<RoomId>& rooms,
                  std::optional<protocol::Time> drain_deadline);

/// For a target that takes this server's ports, so that all rooms have to move at one moment. Those
/// that cannot are drained first. Unless it fails, the gate stays paused, and the process must end.
Summary hand_over_to_successor(Host& host, const Dial& dial, protocol::Time drain_deadline);

}  // namespace seamless::server::handover
