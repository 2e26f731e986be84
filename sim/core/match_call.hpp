// All that reaches a match from outside once it has begun.
#pragma once

#include <array>
#include <string>
#include <variant>

#include "sim/core/news.hpp"

namespace seamless::sim {

/// A client's own bytes, for the rules.
struct PlayerMessage {
  PlayerId sender = no_body;
  std::string data;
  friend bool operator==(const PlayerMessage&, const PlayerMessage&) = default;
};

using MatchCall = std::variant<PlayerJoined, PlayerLeft, PlayerMessage>;
using SeatButtons = std::array<Buttons, max_players>;

}  // namespace seamless::sim
