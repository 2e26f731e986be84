#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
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

  SharedLevel next_level() const;
  void start_level(const SharedLevel& next);
  /// Each tells the clients, and then the rules.
  void seat(const Player& player);
  void unseat(PlayerId id);
  const PlayerInput& input_of(const Player& player) const {
    return player.is_bot ? bot_inputs[player.id] : inputs[player.id];
  }

  MatchDefinition definition;
  Room room{*this};
  /// Before the timers, whose actions may refer to them.
  std::unique_ptr<Rules> rules;
  std::vector<OptionValue> options;
  Random random;

  SharedLevel level;
  World world;
  std::uint32_t stage = 0;

  /// Ascending by id.
  std::vector<Player> players;
  SeatInputs inputs{};
  /// By seat, once there has been a bot. They follow from the rules, so no replay holds them.
  std::vector<PlayerInput> bot_inputs;
  std::bitset<max_players> loading;
  std::bitset<max_players> away;
  Openness openness;
  std::string next_match_level;
  std::map<PlayerId, PlayerSettings> tuned;
  Published published;
  std::size_t published_bytes = 0;
  std::optional<Result> result;

  // Of the current step.
  std::vector<News> news;
  std::size_t news_bytes = 0;
  bool level_started = false;
  std::vector<std::string> log;
  std::vector<Dismissal> dismissals;
  /// While a bot leaves it to a person.
  PlayerId claimed_seat = no_body;

  // Of the current level.
  Timers timers;
  PoseHistory history;
  std::size_t set_fields = 0;
};

}  // namespace seamless::sim
