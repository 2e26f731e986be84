// What a match tells its clients apart from snapshots. Each item arrives once and in order.
#pragma once

#include <cstddef>
#include <string>
#include <variant>

#include <seamless/sim/settings.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::sim {

/// For a game's own message, in either direction, and for one value of published state.
constexpr std::size_t max_message_bytes = std::size_t{16} << 10U;
/// For all published keys and values together, which a late joiner is sent at once.
constexpr std::size_t max_published_bytes = std::size_t{64} << 10U;

struct PlayerJoined {
  Player player;
  friend bool operator==(const PlayerJoined&, const PlayerJoined&) = default;
};

struct PlayerLeft {
  PlayerId id = no_body;
  friend bool operator==(const PlayerLeft&, const PlayerLeft&) = default;
};

/// The rules gave one player its own settings, which last until the next level.
struct PlayerTuned {
  PlayerId id = no_body;
  PlayerSettings settings;
  friend bool operator==(const PlayerTuned&, const PlayerTuned&) = default;
};

/// A game's own bytes.
struct GameMessage {
  std::string data;
  friend bool operator==(const GameMessage&, const GameMessage&) = default;
};

/// An empty value withdraws the key.
struct StatePublished {
  std::string key;
  std::string value;
  friend bool operator==(const StatePublished&, const StatePublished&) = default;
};

using NewsItem =
    std::variant<PlayerJoined, PlayerLeft, PlayerTuned, Event, GameMessage, StatePublished, Result>;

struct News {
  NewsItem item;
  /// `no_body` for everyone, spectators included.
  PlayerId recipient = no_body;
};

}  // namespace seamless::sim
