// A game's own tests, which play its matches on a virtual clock.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/scripts.hpp"
#include "sim/rules/match.hpp"

namespace seamless::lua {

struct TestOutcome {
  std::string file;
  /// Empty if the file itself is broken.
  std::string name;
  std::optional<std::string> failure;
  /// What the test and the game printed.
  std::vector<std::string> log;
};

/// Runs each function of the table that `file` returns, by name, in a new match of `definition`.
/// `scripts` has that file and all that it may require.
void run_tests(const sim::MatchDefinition& definition, const sim::Scripts& scripts,
               const std::string& file, const std::function<void(const TestOutcome&)>& report);

}  // namespace seamless::lua
