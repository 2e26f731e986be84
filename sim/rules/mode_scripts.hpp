#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <seamless/sim/rules.hpp>

#include "sim/core/scripts.hpp"
#include "sim/world/abilities.hpp"

namespace seamless::sim {

/// The files that a mode was made from.
struct ModeScripts {
  /// With these, a replay can make the mode again.
  Scripts all;
  /// Those that clients run. These three are empty if the game has no abilities.
  Scripts abilities;
  std::optional<ScriptsHash> abilities_hash;
  std::function<std::unique_ptr<Abilities>()> make_abilities;
};

inline std::optional<ScriptsHash> abilities_hash(const Mode& mode) {
  return mode.scripts ? mode.scripts->abilities_hash : std::nullopt;
}

}  // namespace seamless::sim
