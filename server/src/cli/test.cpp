#include <algorithm>
#include <iostream>
#include <sstream>

#include <fmt/core.h>

#include <seamless/lua/game_tests.hpp>

#include "cli/commands.hpp"
#include "cli/offline_game.hpp"
#include "replay/describe.hpp"

namespace seamless::server {
namespace {

void print_indented(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    std::cout << "      " << printable(line) << '\n';
}

class Test : public cli::Command {
 public:
  cli::Usage usage() override {
    return {
        "test",
        "Run a game's own Lua tests, on a virtual clock",
        {cli::path("DIR", folder_, "The game, whose tests are tests/*_test.lua").required(),
         cli::path("--levels FILE_OR_DIR", levels_, "For a game with none [the bundled levels]"),
         cli::settings(settings_)},
        {"my-game", "my-game --set player.rigid=true"}};
  }

  int run() override {
    const std::string name = name_of_game(folder_);
    const GameFolder folder = about_game(name, [&] { return read_game_folder(folder_); });
    const sim::MatchDefinition match =
        about_game(name, [&] { return offline_match(folder, settings_, levels_); });
    sim::Scripts scripts = folder.scripts;
    scripts.insert(scripts.end(), folder.tests.begin(), folder.tests.end());
    for (const sim::Script& file : folder.tests) {
      if (!file.name.ends_with("_test.lua")) continue;
      lua::run_tests(match, scripts, file.name,
                     [this](const lua::TestOutcome& outcome) { report(outcome); });
    }
    if (passed_ + failed_ == 0) {
      throw std::runtime_error(fmt::format(
          "the game {} has no test: return a table of them from tests/NAME_test.lua", name));
    }
    std::cout << fmt::format("{} passed, {} failed\n", passed_, failed_);
    return failed_ > 0 ? 1 : 0;
  }

 private:
  void report(const lua::TestOutcome& outcome) {
    ++(outcome.failure ? failed_ : passed_);
    std::cout << (outcome.failure ? "FAIL  " : "ok    ")
              << printable(outcome.file + (outcome.name.empty() ? "" : ": " + outcome.name))
              << '\n';
    for (const std::string& line : outcome.log) print_indented(line);
    if (outcome.failure) print_indented(*outcome.failure);
    std::cout.flush();
  }

  std::filesystem::path folder_;
  std::filesystem::path levels_;
  sim::SettingChanges settings_;
  int passed_ = 0;
  int failed_ = 0;
};

}  // namespace

std::unique_ptr<cli::Command> test_command() { return std::make_unique<Test>(); }

}  // namespace seamless::server
