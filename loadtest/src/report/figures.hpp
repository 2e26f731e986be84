// From counts to the figures that people and scripts read. docs/loadtest.md defines each.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/outcome.hpp"

namespace seamless::loadtest {

struct Figure {
  /// Its JSON key. "server.rooms" is `rooms` within the object `server`.
  std::string key;
  double value = 0;
};
using Figures = std::vector<Figure>;

/// Only those that were measured.
Figures figures_of(const Outcome& outcome);
/// Every key that some test can have.
std::vector<std::string> figure_keys();
std::optional<double> find(const Figures& figures, std::string_view key);

Moment moment_of(const Tally& tally, double seconds, const std::optional<ServerSpan>& server);

/// The bots were so busy or so late that the figures say more about them than about the server.
bool bots_were_bottleneck(const Outcome& outcome);
/// What fails a test in which bots played, whatever it requires.
std::vector<std::string> faults_of(const Outcome& outcome);
/// Sentences on whatever a reader should know before trusting the figures.
std::vector<std::string> warnings_of(const Outcome& outcome);

}  // namespace seamless::loadtest
