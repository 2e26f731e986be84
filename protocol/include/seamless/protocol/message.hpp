// What travels on the reliable channel. A replay stores the same messages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include <seamless/protocol/basics.hpp>

#include "sim/core/news.hpp"
#include "sim/level/compiled_level.hpp"

namespace seamless::protocol {

/// The server's first message. A `Stage` follows, then the match's recap.
struct Welcome {
  /// `no_body` for a spectator.
  sim::PlayerId player = sim::no_body;
  std::string room;
  std::string mode;
  /// In full. Inputs and snapshots carry only the low bits of theirs.
  sim::Tick tick = 0;
  friend bool operator==(const Welcome&, const Welcome&) = default;
};

/// The room has a new world, for another round, level or match.
struct Stage {
  /// Snapshots carry it, since they may overtake this message. It wraps round.
  std::uint8_t number = 0;
  /// Forget the players and the published state: the new match tells them afresh.
  bool new_match = false;
  std::string level_name;
  sim::LevelHash level_hash{};
  std::uint32_t level_bytes = 0;
  sim::Settings settings;
  /// Those that the mode declares, but for how its walkers move, which no client predicts.
  std::vector<sim::ThingClass> classes{};
  /// Empty if the game has no abilities.
  std::optional<sim::ScriptsHash> abilities_hash{};
  friend bool operator==(const Stage&, const Stage&) = default;
};

/// From a client that lacks the level of a stage.
struct LevelRequest {
  std::uint8_t stage = 0;
  bool accepts_zstd = false;
  friend bool operator==(const LevelRequest&, const LevelRequest&) = default;
};

/// The next part of that level. A new stage ends the download.
struct LevelChunk {
  Bytes data;
  /// If not zero, the chunks make up a compressed level of this size.
  std::uint32_t zstd_bytes = 0;
  friend bool operator==(const LevelChunk&, const LevelChunk&) = default;
};

/// From a player's client that lacks the abilities of a stage.
struct AbilitiesRequest {
  std::uint8_t stage = 0;
  friend bool operator==(const AbilitiesRequest&, const AbilitiesRequest&) = default;
};

/// The answer.
struct AbilityScripts {
  sim::Scripts scripts;
  friend bool operator==(const AbilityScripts&, const AbilityScripts&) = default;
};

/// The server stops when this match ends, and at the latest after `timeout_s`.
struct Draining {
  std::uint32_t timeout_s = 0;
  friend bool operator==(const Draining&, const Draining&) = default;
};

/// A message of a kind that a later release added. Pass over it.
struct UnknownMessage {
  friend bool operator==(const UnknownMessage&, const UnknownMessage&) = default;
};

using Message =
    std::variant<UnknownMessage, Welcome, Stage, LevelRequest, LevelChunk, Draining,
                 sim::PlayerJoined, sim::PlayerLeft, sim::PlayerTuned, sim::Event, sim::GameMessage,
                 sim::StatePublished, sim::Result, AbilitiesRequest, AbilityScripts>;

Message to_message(const sim::NewsItem& item);
/// Leaves out players' accounts, which are not for other players to see.
Bytes encode_message(const Message& message);
/// Empty if `bytes` is malformed. They need no alignment.
std::optional<Message> decode_message(ByteView bytes);

}  // namespace seamless::protocol
