#include <gmock/gmock.h>

#include <seamless/sim/random.hpp>

#include "scratch.hpp"

namespace seamless::importer {
namespace {

using testing::HasSubstr;
using testing::Not;

class Warnings : public LevelFiles {
 protected:
  /// On a floor 1 m high, in a level of 20 by 10 m, with a spawn at 1, 1.
  static std::string with_floor(const std::string& content) {
    return tmx(objects("things",
                       "<object type='solid' y='90' width='200' height='10'/>"
                       "<object type='spawn' x='10' y='90'/>" +
                           content),
               20, 10);
  }
  static std::string square(const std::string& type, int x, int y = 80, int degrees = 0) {
    return fmt::format("<object type='{}' x='{}' y='{}' width='10' height='10' rotation='{}'/>",
                       type, x, y, degrees);
  }
  std::string refusal_of(const std::string& text) const {
    try {
      import(text);
    } catch (const LevelError& error) {
      return error.what();
    }
    return "";
  }
};

TEST_F(Warnings, EachClassThatBecameSceneryIsNamedWithItsOwnCount) {
  const std::string text = with_floor(square("Chest", 30) + square("Mob", 50) + square("Mob", 70) +
                                      square("Widget", 90) + square("Tree", 110));
  expect_in(warnings_of(text), R"(nothing touches: 1 "Chest", 2 "Mob", 1 "Widget".)");
  const std::string why = import(text).layers.at(0).why;
  for (const char* part : {R"(1 decoration from the object's class "Chest")",
                           R"(2 decoration from the object's class "Mob")",
                           R"(1 decoration from the class "Widget")"}) {
    expect_in(why, part);
  }
  set_override("[classes]\nChest = 'decoration'\nMob = 'hazard'\nWidget = 'solid'");
  EXPECT_EQ(warnings_of(text), "");
}

TEST_F(Warnings, ADoorThatStandsInForTheGoal) {
  expect_in(warnings_of(with_floor(square("Door", 90))), "\"Door\": taken as the goal");
  EXPECT_EQ(warnings_of(with_floor(square("goal", 90))), "");
}

TEST_F(Warnings, ArtBesideCollidersUntilItIsGivenARole) {
  const std::string text =
      tmx(tileset("") + layer("ground", "0,0,0,0,1,1,1,1") +
          objects("collision",
                  "<object y='10' width='40' height='10'/><object type='spawn' x='5' y='10'/>"));
  expect_in(warnings_of(text), "solid by its name alone");
  for (const std::string role : {"solid", "decoration"}) {
    set_override("[layers]\nground = '" + role + "'");
    EXPECT_EQ(warnings_of(text), "");
  }
}

TEST_F(Warnings, BodiesThatOverlapButNotThoseThatTouch) {
  EXPECT_EQ(warnings_of(with_floor(square("crate", 50) + square("crate", 60) +
                                   square("crate", 55, 70) + square("crate", 71, 62, 45))),
            "");
  expect_in(
      warnings_of(with_floor(square("crate", 50) + square("crate", 55) + square("crate", 55))),
      "the crate at 5.5, 1.5 m overlaps another crate, as do 2 more");
  expect_in(warnings_of(with_floor(square("crate", 50, 85))), "overlaps terrain");
  expect_in(warnings_of(with_floor(square("crate", 5))), "spawns at 1.0, 1.7 m overlaps a crate");
  expect_in(warnings_of(with_floor(square("spawn", 7))), "overlaps another, as do 1 more");
}

TEST_F(Warnings, ASpawnOrCheckpointThatKills) {
  expect_in(warnings_of(drawn({" S ", "   ", " ^ ", "###"})), "is in or over a hazard");
  EXPECT_EQ(warnings_of(drawn({"   ", "^S^", "###"})), "");
  expect_in(warnings_of(with_floor(square("checkpoint", 90, 60) + square("hazard", 90))),
            "brings players back in or over a hazard");
}

TEST_F(Warnings, ASpawnThatIsSealedIn) {
  const auto with_wall = [&](char upper, char lower) {
    return warnings_of(drawn({"########", std::string("#  ") + upper + "   #",
                              std::string("#S ") + lower + "  G#", "########"}));
  };
  EXPECT_THAT(with_wall('#', '#'), HasSubstr("sealed in"));
  EXPECT_THAT(with_wall('#', ' '), HasSubstr("sealed in"));
  EXPECT_EQ(with_wall(' ', ' '), "");
  EXPECT_EQ(warnings_of(drawn({"#####", "#   #", "# S #", "#####"})), "");
}

TEST_F(Warnings, ADownloadThatIsSlowEvenWhenCompressed) {
  const auto scattered = [&](int columns) {
    Random random(3);
    std::string csv;
    for (int cell = 0; cell < columns * 200; ++cell) csv += random.below(2) == 0 ? "1," : "0,";
    return import(tmx(tileset("") + layer("solid", csv), columns, 200));
  };
  const auto is_slow = testing::Contains(HasSubstr("slow to download"));
  const ImportedLevel modest = scattered(350);
  EXPECT_GT(modest.compiled->bytes.size(), 256U << 10U);
  EXPECT_THAT(modest.warnings, Not(is_slow));
  EXPECT_THAT(scattered(1500).warnings, is_slow);
}

TEST_F(Warnings, AdviceNeverMakesSpritesTheGroundOrFlattensRoles) {
  const std::string hero = objects("actors", square("player", 0, 0));
  expect_in(refusal_of(tmx(hero)), "nothing in it can be stood on");
  expect_in(refusal_of(tmx(hero + layer("sky", "1,0") + layer("background", "1,1"), 2, 1)),
            "\n\"background\" = \"solid\"");
  expect_in(refusal_of(tmx(layer("background", "1,1") + objects("a", square("", 0, 0)), 2, 1)),
            "\n\"a\" = \"solid\"");
  const std::string spiked = refusal_of(tmx(
      tileset("<tile id='1' type='hazard'/>") + layer("A", "1,0,0") + layer("B", "1,1,2"), 3, 1));
  EXPECT_THAT(spiked,
              testing::AllOf(HasSubstr("\"B\" is the likeliest"), Not(HasSubstr("[layers]"))));
}

TEST_F(Warnings, AWordThatIsNoRoleGetsOnlyALikelySuggestion) {
  const auto advice = [&](const std::string& word) {
    return warnings_of(with_floor("<object>" + properties({{"role", word}}) + "</object>"));
  };
  expect_in(advice("lava"), "did you mean \"hazard\"?");
  expect_in(advice("pie"), "the roles are solid, one_way");
}

}  // namespace
}  // namespace seamless::importer
