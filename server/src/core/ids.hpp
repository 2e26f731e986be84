#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace seamless::server {

/// Never reused, unlike a room's name.
using RoomId = std::uint64_t;
/// One player's stay in one room, resumed sessions included. Never reused, unlike a seat.
using PlayerSerial = std::uint64_t;

/// Whichever room has this name just now, or one room for certain.
using RoomKey = std::variant<std::string, RoomId>;

}  // namespace seamless::server
