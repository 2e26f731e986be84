// What the writer and the reader of replay files share. docs/replays.md describes the format.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/sim/settings.hpp>

#include "sim/level/compiled_level.hpp"

namespace seamless::protocol {

/// Raised only for a change that older readers could not pass over.
constexpr std::uint32_t replay_version = 2;
constexpr std::string_view replay_extension = ".replay";

class ReplayError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct ReplayHeader {
  /// Of Seamless, such as "0.1.0".
  std::string release;
  std::uint32_t simulation_version = 0;
  std::string mode;
  std::uint32_t mode_version = 0;
  std::string room;
  std::int64_t started_unix_s = 0;
  std::uint64_t seed = 0;
  /// The tick before the first that was simulated.
  sim::Tick start_tick = 0;
  /// The command line's.
  sim::SettingChanges settings;
  /// Of the level that the match began on.
  sim::LevelHash level_hash{};
  /// Of a game in Lua.
  sim::Scripts scripts{};
  std::size_t seats = sim::max_players;
  std::string code{};
  /// As `Mode::levels`.
  std::vector<std::string> level_order{};
  /// It holds only what went into the match, and so can be played again but not watched.
  bool is_journal = false;

  friend bool operator==(const ReplayHeader&, const ReplayHeader&) = default;
};

}  // namespace seamless::protocol
