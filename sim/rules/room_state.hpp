#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/rules/match.hpp"
#include "sim/rules/pose_history.hpp"
#include "sim/rules/timers.hpp"

namespace seamless::sim {

/// Throws std::length_error, which names `what`, if `amount` is over `most`.
void check_limit(std::string_view what, std::size_t amount, std::size_t most);

/// What a `Match` drives and its rules change through a `Room`.
struct Room::State {
  explicit State(MatchDefinition match_definition);

  /// The first after the current one, by name and wrapping round, that suits the mode.
  SharedLevel next_level() const;
  void start_level(const SharedLevel& next);

  MatchDefinition definition;
  std::vector<double> options;
  Random random;

  SharedLevel level;
  World world;
  std::uint32_t stage = 0;

  /// Ascending by id.
  std::vector<Player> players;
  SeatInputs inputs{};
  std::bitset<max_players> loading;
  std::map<PlayerId, PlayerSettings> tuned;
  std::map<std::string, std::string, std::less<>> published;
  std::size_t published_bytes = 0;
  std::optional<Result> result;

  // Of the current step.
  std::vector<News> news;
  std::size_t news_bytes = 0;
  bool level_started = false;

  // Of the current level.
  Timers timers;
  PoseHistory history;
  std::size_t set_fields = 0;
};

}  // namespace seamless::sim
