#include <seamless/lua/game_tests.hpp>

#include "testing/test_match.hpp"
#include "values/options.hpp"

namespace seamless::lua {
namespace {

constexpr Limits test_limits{100'000'000, std::size_t{256} << 20U, offline_time_limit};

/// Calls `work(lua)` with the file's table on top of a new sandbox's stack.
template <typename Work>
void with_tests(Sandbox& sandbox, TestOutcome& outcome, Work work) {
  try {
    sandbox.enter([&](lua_State* lua) {
      open_records(lua);
      sandbox.run_script(lua, outcome.file);
      if (!lua_istable(lua, -1)) {
        throw std::invalid_argument(outcome.file + ": it must end by returning its table of tests");
      }
      work(lua);
    });
  } catch (const ScriptError& error) {
    outcome.failure = error.what();
  }
}

TestOutcome run_test(const sim::MatchDefinition& definition, const sim::Scripts& scripts,
                     TestOutcome outcome) {
  Sandbox sandbox(Dialect::rules, test_limits, scripts);
  sandbox.print = [&](std::string_view line) { outcome.log.emplace_back(line); };
  // After the sandbox, since its timers may hold the test's functions.
  TestMatch test{definition, outcome.log};
  with_tests(sandbox, outcome, [&](lua_State* lua) {
    lua_getfield(lua, -1, outcome.name.c_str());
    push(lua, TestMatchView{&test});
    if (!sandbox.call(lua, 1)) throw std::invalid_argument("the test yields before its end");
  });
  return outcome;
}

}  // namespace

void run_tests(const sim::MatchDefinition& definition, const sim::Scripts& scripts,
               const std::string& file, const std::function<void(const TestOutcome&)>& report) {
  TestOutcome listing{.file = file};
  std::vector<std::string> names;
  Sandbox sandbox(Dialect::rules, test_limits, scripts);
  with_tests(sandbox, listing, [&](lua_State* lua) { names = read_names(lua, -1); });
  if (listing.failure) return report(listing);
  for (const std::string& name : names) report(run_test(definition, scripts, {file, name}));
}

}  // namespace seamless::lua
