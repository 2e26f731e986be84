#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include <seamless/sim/settings.hpp>

namespace seamless::sim {
namespace {

std::string error_for(const std::string& assignment) {
  try {
    with_changes({}, {parse_setting(assignment)});
  } catch (const SettingError& error) {
    return error.what();
  }
  return "";
}

TEST(Settings, ErrorsNameTheKeyAndWhatWouldBeRight) {
  EXPECT_EQ(error_for("player.run_speed = 12.5"), "");
  EXPECT_EQ(error_for("player.runspeed=1"),
            "there is no setting 'player.runspeed'; did you mean 'player.run_speed'?");
  EXPECT_EQ(error_for("tick_rate=59.5"),
            "tick_rate must be a whole number from 10 to 240, not '59.5'");
  EXPECT_EQ(error_for("player.width=nan"),
            "player.width must be a number from 0.1 to 8, not 'nan'");
  EXPECT_EQ(error_for("player.dash=1"), "player.dash must be true or false, not '1'");
  EXPECT_EQ(error_for("fast"), "'fast' is not a setting: write KEY=VALUE, such as tick_rate=60");
}

TEST(Settings, TextIsExactAndPassesOverNewKeys) {
  const Settings settings{.tick_rate = 120, .player = {.width = 1.0F / 3, .dash = false}};
  EXPECT_EQ(settings_from_text(to_text(settings) + "player.wings=true\n"), settings);
  EXPECT_THROW(settings_from_text("tick_rate=0\n"), SettingError);
}

TEST(Settings, TheManualListsEachWithItsDefault) {
  std::ostringstream manual;
  manual << std::ifstream(SEAMLESS_SOURCE_DIR "/docs/settings.md").rdbuf();
  std::istringstream lines(to_text({}));
  for (std::string line; std::getline(lines, line);) {
    const SettingChange setting = parse_setting(line);
    EXPECT_NE(manual.str().find("| `" + setting.key + "` | " + setting.value + " |"),
              std::string::npos)
        << line;
  }
}

}  // namespace
}  // namespace seamless::sim
