// The lobby's decisions: which room a player is sent to, and which seats wait for it there.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/gate/directory.hpp"

namespace seamless::server {

/// With no `code` or `room`, and not private, it is for quick play.
struct PlayRequest {
  /// Its id is not used.
  sim::Player player;
  std::string game;
  std::string level;
  std::string code;
  /// A listed room's name.
  std::string room;
  /// For a new room, with this `setup`.
  bool is_private = false;
  protocol::RoomSetup setup;
  std::size_t party = 1;
  std::optional<double> rating;
  bool spectate = false;

  // A fleet's lobby opens a room only once Agones has counted it, and has been told its code.
  bool may_open = true;
  std::string new_code;
};

struct HeldSeat {
  protocol::Pass pass;
  RoomSummary room;
};

/// Holds seats for the whole party in one room, or none.
Outcome<HeldSeat> hold_seats(Directory& directory, const PlayRequest& request, protocol::Time now);

}  // namespace seamless::server
