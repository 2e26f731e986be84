#include "cli/input_script.hpp"

#include <gtest/gtest.h>

namespace seamless::server {
namespace {

std::string script_error_for(std::string_view text) {
  try {
    InputScript(text, "run.txt").held_at(0);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

TEST(InputScript, HoldsButtonsUntilTheNextLine) {
  const InputScript script("# a run\r\n5 right\r\n\r\n30 right jump # up\r\n45", "run.txt");
  EXPECT_EQ(script.held_at(4), 0);
  EXPECT_EQ(script.held_at(5), sim::button::right);
  EXPECT_EQ(script.held_at(44), sim::button::right | sim::button::jump);
  EXPECT_EQ(script.held_at(45), 0);
}

TEST(InputScript, KnowsAGamesOwnTwoButtons) {
  const InputScript script("0 a\n1 B left", "run.txt");
  EXPECT_EQ(script.held_at(0), 64);
  EXPECT_EQ(script.held_at(1), 128 | sim::button::left);
}

TEST(InputScript, ReadsTextAsAnyEditorSavesIt) {
  for (const char* text : {"# a run\r5 right jump\r9\r", "\uFEFF5 right jump\n9",
                           "5\tRight JUMP \r\n9\r\n", "5,right,jump\n9,,\n", "5;right+jump\n9"}) {
    const InputScript script(text, "run.txt");
    EXPECT_EQ(script.held_at(5), sim::button::right | sim::button::jump) << text;
    EXPECT_EQ(script.held_at(9), 0) << text;
  }
  EXPECT_EQ(script_error_for({"\xFF\xFE"
                              "5\0",
                              4}),
            "run.txt is UTF-16 or is not text; save it as UTF-8");
  EXPECT_TRUE(script_error_for("0 right\r\n\r1 hop").starts_with("run.txt:3: 'hop'"));
}

TEST(InputScript, ErrorsNameTheLine) {
  EXPECT_EQ(script_error_for("0 right\n1 hop"),
            "run.txt:2: 'hop' is not a button; use left, right, up, down, jump, dash, a or b");
  EXPECT_EQ(script_error_for("-1 right"),
            "run.txt:1: '-1' is not a tick; a line looks like '30 right jump'");
  EXPECT_EQ(script_error_for("9 up\n3"),
            "run.txt:2: '3' is earlier than the line before; put the lines in order of tick");
}

}  // namespace
}  // namespace seamless::server
