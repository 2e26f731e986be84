#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <seamless/sim/settings.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::sim {

class Rules {
 public:
  virtual ~Rules() = default;
};

/// A kind of game that `--mode` can name.
struct Mode {
  std::string name;
  /// Called for each match, on the thread of its room.
  std::function<std::unique_ptr<Rules>()> make_rules;
  /// Defaults for this mode.
  SettingChanges settings;
  /// The most seats that a room in this mode may have.
  std::size_t max_players = sim::max_players;
};

/// sandbox and race.
std::vector<Mode> built_in_modes();

}  // namespace seamless::sim
