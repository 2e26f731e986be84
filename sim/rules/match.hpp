#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/sim/rules.hpp>

#include "sim/core/input.hpp"
#include "sim/core/match_call.hpp"
#include "sim/core/news.hpp"
#include "sim/rules/mode_setup.hpp"
#include "sim/world/world.hpp"

namespace seamless::sim {

/// With the calls made on it, all that decides how a match goes.
struct MatchDefinition {
  Mode mode;
  SharedLevel level;
  /// Where the rules' next level comes from.
  std::shared_ptr<const Playlist> playlist;
  /// The command line's, which beat the level's, which beat the mode's.
  SettingChanges settings;
  std::uint64_t seed = 0;
  Tick first_tick = 0;
  std::size_t seats = max_players;
  /// The room's.
  std::string name{};
  std::string code{};
};

/// Whom the rules want to come in.
struct Openness {
  bool is_started = false;
  bool is_locked = false;
  friend bool operator==(const Openness&, const Openness&) = default;
};

/// A person whom the match has put out, or did not let in.
struct Dismissal {
  enum class Cause : std::uint8_t { kicked, refused, locked };

  PlayerId id = no_body;
  Cause cause = Cause::kicked;
  std::string why;
};

using Published = std::map<std::string, std::string, std::less<>>;

/// A world, its players and the rules over them, from a start to a result. Nothing thrown by the
/// rules gets out: it becomes `failure()`, and every later call does nothing.
class Match {
 public:
  explicit Match(MatchDefinition definition);
  ~Match();

  // These take effect in the next step.
  void join(const Player& player);
  void leave(PlayerId id);
  /// The rules get up to 16 messages or 16 KiB of a sender's in a step, and the rest later. False
  /// if the message is refused: it is too long, or the sender is 256 KiB ahead of the rules.
  bool deliver(PlayerId sender, std::string_view message);
  void set_input(PlayerId id, const PlayerInput& input);
  void set_buttons(PlayerId id, Buttons buttons) { set_input(id, {buttons}); }
  /// For `Room::is_loading`. It costs nothing to repeat, and leaving clears it.
  void set_loading(PlayerId id, bool loading);
  /// Likewise, for `Room::is_away`.
  void set_away(PlayerId id, bool away);
  /// Whether anything but inputs waits for the next step.
  bool has_waiting_calls() const;

  /// A tool may act on the world after the step's joins and just before its physics.
  using Meddling = std::function<void(World&)>;
  void step(const Meddling& meddle = {});

  const World& world() const;
  /// Goes up whenever a step replaces the world with a new one, for another round or level.
  std::uint32_t stage() const;
  const SharedLevel& level() const;
  /// What the last step has to tell. Jumps, dashes, bounces and touches are left to snapshots.
  std::span<const News> news() const;
  /// What the rules had to say to the operator in the last step.
  std::span<const std::string> log() const;
  /// Those of the last step.
  std::span<const Dismissal> dismissals() const;
  const Published& published() const;
  std::span<const Player> players() const;
  Openness openness() const;
  /// For a tool or a test to act as the rules do, between two steps. No replay holds that.
  Room& room();
  /// What a newcomer has missed: the players, the published state and its own settings.
  std::vector<NewsItem> recap(PlayerId newcomer) const;

  /// Set once the rules end the match. The room then starts another.
  const std::optional<Result>& result() const;
  const std::optional<std::string>& failure() const;
  /// What the rules chose for the next match. Empty if they did not.
  const std::string& next_level() const;
  /// The world's, with all else that shows how the rules stand.
  std::uint64_t hash() const;

  // What a replay needs to play the match again.
  const MatchDefinition& definition() const;
  /// Those that took effect in the last step, in order.
  std::span<const MatchCall> calls() const;
  const SeatInputs& inputs() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace seamless::sim
