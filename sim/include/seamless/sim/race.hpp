// The state that the race mode publishes, for a client to show. docs/rules.md has its text form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include <seamless/sim/level.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::sim {

enum class RacePhase : std::uint8_t {
  /// Everyone roams freely, and whoever is here at the end takes part.
  lobby,
  /// The racers stand frozen on their spawns. It starts again while one of them is loading.
  countdown,
  running,
  /// A round is over and another follows.
  standings,
  /// The last round is over, and the racer in place 1 has won. The match's result follows.
  podium,
};

std::string_view name(RacePhase phase);

struct Racer {
  /// How many it has taken in this round, and so the number, from 0, of the next one.
  std::uint32_t checkpoints = 0;
  /// From the start to the goal, in the last round that it ran. A finisher has no body.
  std::optional<Tick> time_ticks;
  /// From 1, once it has finished or the round is over. 0 until then.
  std::uint32_t place = 0;
  /// The round that knocked it out. 0 while it is still in.
  std::uint32_t knocked_out_in = 0;

  friend bool operator==(const Racer&, const Racer&) = default;
};

struct RaceState {
  RacePhase phase = RacePhase::lobby;
  /// From 1. 0 in the lobby.
  std::uint32_t round = 0;
  /// 0 until a race has published anything, as in other modes.
  std::uint32_t rounds = 0;
  /// How many players the lobby waits for.
  std::uint32_t min_players = 0;
  /// How many this level has before its goal.
  std::uint32_t checkpoints = 0;
  /// When this round's clock starts or started. Racers first move in the tick after.
  Tick start_tick = 0;
  /// When this phase ends at the latest. Empty while the lobby waits for players.
  std::optional<Tick> end_tick;
  /// Empty in the lobby. Later, a player who is not here came late and watches.
  std::map<PlayerId, Racer> racers;

  /// Takes in one published key and its value, and passes over whatever it does not know.
  void read(std::string_view key, std::string_view value);

  friend bool operator==(const RaceState&, const RaceState&) = default;
};

/// Where to go after taking so many checkpoints: the next one or else the first goal, as an index
/// into `level.zones`. Empty if there is neither. Any goal ends the round for a racer.
std::optional<std::size_t> race_target(const Level& level, std::uint32_t checkpoints_taken);

}  // namespace seamless::sim
