#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/outcomes.hpp"
#include "sim/rules/match.hpp"
#include "values/record.hpp"

namespace seamless::lua {

/// A match with scripted players, and all that it has told them. A test is handed one.
struct TestMatch {
  /// Starts it, if the test has not.
  sim::Match& running();
  /// Throws if the rules fail.
  void step();

  sim::MatchDefinition definition;
  std::vector<std::string>& log;
  std::optional<sim::Match> match{};
  std::vector<std::pair<sim::PlayerId, std::string>> messages{};
  std::vector<EventView> events{};
};

struct TestMatchView {
  TestMatch* test = nullptr;

  TestMatch* operator->() const { return test; }
};
template <>
const RecordType Record<TestMatchView>::type;
template <>
struct Convert<TestMatchView> : Record<TestMatchView> {};

}  // namespace seamless::lua
