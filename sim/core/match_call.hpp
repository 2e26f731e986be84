// All that reaches a match from outside once it has begun.
#pragma once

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

/// A player's client began to wait for the level, or has it now.
struct PlayerLoading {
  PlayerId id = no_body;
  bool loading = false;
  friend bool operator==(const PlayerLoading&, const PlayerLoading&) = default;
};

/// A player's client has fallen silent, or is heard again.
struct PlayerAway {
  PlayerId id = no_body;
  bool away = false;
  friend bool operator==(const PlayerAway&, const PlayerAway&) = default;
};

using MatchCall = std::variant<PlayerJoined, PlayerLeft, PlayerMessage, PlayerLoading, PlayerAway>;

}  // namespace seamless::sim
