#include <algorithm>
#include <string>

#include <gtest/gtest.h>

#include <seamless/importer/import.hpp>

#include "sketch.hpp"

namespace seamless::navigation {
namespace {

Level gap_of(int metres) {
  const std::string air(metres, ' ');
  Rows rows(6, "      " + air + "      ");
  rows.push_back(" S    " + air + "    G ");
  rows.push_back("######" + air + "######");
  return sketch(rows);
}

Level without(Role role, Level level) {
  std::erase_if(level.zones, [role](const Zone& zone) { return zone.role == role; });
  std::erase_if(level.terrain, [role](const Piece& piece) { return piece.role == role; });
  return level;
}

TEST(Route, JumpsAGapOnlyIfTheSettingsAllow) {
  expect_finish(gap_of(8), changed({{"player.dash", "false"}}));
  EXPECT_NE(warning(gap_of(8), changed({{"player.run_speed", "4"}, {"player.dash", "false"}})), "");
  EXPECT_EQ(warning(gap_of(20)).find("found no way from the spawns to the goal at (30.5, 1.5)"), 0);
}

TEST(Route, DashesWhereAJumpFallsShort) {
  expect_finish(gap_of(12));
  EXPECT_NE(warning(gap_of(12), changed({{"player.dash", "false"}})), "");
}

TEST(Route, FollowsTheTickRate) {
  for (const char* rate : {"30", "120"}) expect_finish(gap_of(7), changed({{"tick_rate", rate}}));
}

TEST(Route, ClimbsALadder) {
  const Level level =
      sketch({"            ", "         G  ", "    H====== ", "    H       ", "    H       ",
              "    H       ", "    H       ", "    H       ", " S  H       ", "############"});
  expect_finish(level);
  EXPECT_NE(warning(without(Role::ladder, level)), "");
}

TEST(Route, Bounces) {
  const Level level = sketch({"              ", "              ", "            G ",
                              "          ====", "              ", "              ",
                              "              ", "              ", "              ",
                              "              ", " S            ", "#####B########"});
  expect_finish(level);
  EXPECT_NE(warning(without(Role::bounce, level)), "");
}

TEST(Route, JumpsFromWallToWall) {
  const Level level = sketch({"            ", "          G ", "   #   #####", "   #   #####",
                              "   #   #####", "   #   #####", "   #   #####", "   #   #####",
                              "       #####", " S     #####", "############"});
  expect_finish(level);
  EXPECT_NE(warning(level, changed({{"player.wall_jump", "false"}})), "");
}

TEST(Route, TakesATeleportAndDropsThroughAOneWay) {
  const Level level = sketch({"#############", "#     #     #", "#     # t   #", "#     #=====#",
                              "#     #     #", "#T  S #   G #", "#############"});
  expect_finish(level);
  EXPECT_NE(warning(without(Role::teleport, level)), "");
  EXPECT_NE(warning(level, changed({{"player.drop_through", "false"}})), "");
}

TEST(Route, CrossesIceConveyorsAndHazards) {
  const std::string sky(36, ' ');
  expect_finish(sketch({sky, sky, sky, sky, " S        ^^^          ^^         G ",
                        "###~~~~~~~###~~~<<<<<<<##<<<<<<#####"}));
}

TEST(Route, WaitsForMovingPlatformsOfDifferentPeriods) {
  Level level = gap_of(50);
  EXPECT_NE(warning(level), "");
  level.platforms = {{{Polygon::of({{7, 0}, {10, 1}})}, {{0, 0}, {18, 0}}, 5},
                     {{Polygon::of({{31, 0}, {34, 1}})}, {{0, 0}, {20, 0}}, 4}};
  expect_finish(level);
}

TEST(Route, TakesCheckpointsInOrderAndNamesTheOneOutOfReach) {
  Rows rows{"#####################", "#               #   #", "#               #   #",
            "# 2   S   G   1 #   #", "#####################"};
  expect_finish(sketch(rows));
  rows[3][18] = '3';
  EXPECT_EQ(warning(sketch(rows))
                .find("found no way from checkpoint 2 at (2.5, 1.5) to "
                      "checkpoint 3 at (18.5, 1.5)"),
            0);
}

TEST(Route, PushesOnPastACrate) {
  Level level = sketch({"                ", "                ", "                ",
                        " S            G ", "################"});
  level.crates = {{.position = {7, 2}, .size = {2, 2}}};
  expect_finish(level);
}

TEST(Route, SaysNothingWithoutAGoalOrWhenItGivesUp) {
  const SharedLevel aimless = compile_level(without(Role::goal, gap_of(20)));
  EXPECT_FALSE(route_warning(aimless, {}));
  EXPECT_EQ(map_routes(aimless, {}), nullptr);
  EXPECT_FALSE(route_warning(compile_level(gap_of(20)), {}, 100));
}

TEST(Route, ACrowdThatCollidesGetsThroughOverABadLink) {
  const SharedLevel level =
      compile_level(sketch({"                              ", "                              ",
                            "                           G  ",
                            "                      H=======", "                      H       ",
                            "                      H       ", "                      H       ",
                            " S S S S         1    H       ", "#########      ###############"}));
  const Settings settings = changed({{"player.collide", "true"}});
  Heat heat(level, settings, map_routes(level, settings), {.racers = 16, .lag = 9, .loss = 0.2});
  EXPECT_EQ(heat.run(), 16);
}

TEST(Route, SearchesALevelOfOrdinarySizeToTheEnd) {
  Level level = importer::import_level(SEAMLESS_SOURCE_DIR "/levels/reference.tmj").compiled->level;
  level.zones.push_back({Role::goal, {Polygon::of({{60, 0.2F}, {61, 0.8F}})}});
  EXPECT_NE(warning(level), "");
}

class BundledLevel : public testing::TestWithParam<const char*> {};

TEST_P(BundledLevel, NineInTenOfAFullFieldFinishOverABadLink) {
  const SharedLevel level =
      importer::import_level(std::filesystem::path(SEAMLESS_SOURCE_DIR) / "levels" / GetParam())
          .compiled;
  const Settings settings =
      with_changes(changed({{"player.collide", "true"}}), level->level.settings);
  EXPECT_EQ(route_warning(level, settings).value_or(""), "");
  Heat heat(level, settings, map_routes(level, settings), {.racers = 32, .lag = 11, .loss = 0.1});
  EXPECT_GE(heat.run(), 29);
}

INSTANTIATE_TEST_SUITE_P(Route, BundledLevel,
                         testing::Values("meadow.tmx", "foundry.tmj", "glacier.ldtk"));

}  // namespace
}  // namespace seamless::navigation
