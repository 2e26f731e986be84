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

namespace seamless::sim {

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
};

}  // namespace seamless::sim
