#include <seamless/sim/random.hpp>

#include "scratch.hpp"

namespace seamless::importer {
namespace {

using Columns = std::vector<float>;

class Assembly : public LevelFiles {
 protected:
  /// On a floor 1 m high, in a level of 20 by 10 m.
  static std::string on_floor(const std::string& content) {
    return tmx(objects("things", "<object type='solid' y='90' width='200' height='10'/>" + content),
               20, 10);
  }
  static std::string box(const std::string& attributes,
                         const std::vector<std::pair<std::string, std::string>>& pairs = {}) {
    return "<object width='20' height='10' " + attributes + ">" + properties(pairs) + "</object>";
  }
  Columns spawn_columns(const std::vector<std::string>& rows) const {
    Columns columns;
    for (const Vec2 spawn : load(drawn(rows)).spawns) columns.push_back(std::floor(spawn.x));
    return columns;
  }
};

TEST_F(Assembly, JoinedTilesCoverExactlyTheirCells) {
  Random random(4);
  for (int trial = 0; trial < 10; ++trial) {
    std::vector<std::string> rows(9, std::string(12, ' '));
    for (std::string& row : rows) {
      for (char& cell : row) cell = "#### ^H"[random.below(7)];
    }
    const Level level = load(drawn(rows));
    for (const auto& [letter, role] :
         {std::pair('#', Role::solid), {'^', Role::hazard}, {'H', Role::ladder}}) {
      int cells = 0;
      for (int cell = 0; cell < 9 * 12; ++cell) {
        const int row = cell / 12;
        const int column = cell % 12;
        if (rows[row][column] != letter) continue;
        ++cells;
        ASSERT_EQ(role_at(level, {column + 0.5F, 8.5F - row}), role);
      }
      EXPECT_EQ(area_of(level, role), cells);
    }
  }
}

TEST_F(Assembly, AdjacentTilesMakeOneZoneButEachOneWayRowIsALedge) {
  const Level level = load(drawn({"^ ^ H --",  //
                                  "^^^ H --",  //
                                  "   ^H   ",  //
                                  "########"}));
  ASSERT_EQ(level.zones.size(), 3U);
  EXPECT_EQ(boxes_of(level, Role::ladder), (Boxes{{{4, 1}, {5, 4}}}));
  EXPECT_EQ(bounds(level.zones[1].shapes), (Box{{0, 2}, {3, 4}}));
  EXPECT_EQ(boxes_of(level, Role::one_way), (Boxes{{{6, 3}, {8, 4}}, {{6, 2}, {8, 3}}}));
}

TEST_F(Assembly, CheckpointsGoByOrderThenByNumberThenAsInTheFile) {
  const Level level =
      load(on_floor(box("type='checkpoint' name='late'") + box("name='Checkpoint 10'") +
                    box("name='checkpoint2'") + box("type='checkpoint' name='later'") +
                    box("type='checkpoint' name='first 99'", {{"order", "1"}})));
  std::string names;
  for (const Zone& zone : level.zones) names += zone.name + ',';
  EXPECT_EQ(names, "first 99,checkpoint2,Checkpoint 10,late,later,");
}

TEST_F(Assembly, ACheckpointRespawnsPlayersOnTheGround) {
  EXPECT_EQ(load(on_floor(box("type='checkpoint' x='40' y='60'"))).zones.at(0).target,
            (Vec2{5, 1}));
  EXPECT_EQ(load(on_floor(box("type='checkpoint' x='40' y='85'"))).zones.at(0).target,
            (Vec2{5, 1}));
}

TEST_F(Assembly, PlatformsMoveByAShiftOrAlongAPath) {
  const Level level = load(on_floor(
      box("type='moving_platform'", {{"dx", "30"}, {"dy", "40"}, {"period", "4"}}) +
      box("name='lift'", {{"path", "7"}, {"speed", "2"}, {"one_way", "true"}}) +
      "<object id='7' name='wall track' x='50'><polygon points='5,0 25,0 25,-10'/></object>" +
      box("name='elevator' y='50'",
          {{"change_y", "0.5"}, {"boundary_bottom", "20"}, {"boundary_top", "90"}})));
  ASSERT_EQ(level.platforms.size(), 3U);
  EXPECT_EQ(level.platforms[0].offset_at(120, 60), (Vec2{3, -4}));
  EXPECT_EQ(level.platforms[1].offset_at(90, 60), (Vec2{2, 1}));
  EXPECT_TRUE(level.platforms[1].loops && level.platforms[1].one_way);
  EXPECT_EQ(level.platforms[2].offset_at(80, 60), (Vec2{0, 4}));
  EXPECT_EQ(level.platforms[2].offset_at(200, 60), (Vec2{0, -2}));
  EXPECT_EQ(level.terrain.size(), 1U);
}

TEST_F(Assembly, ACrateKeepsItsSizeAndTurn) {
  for (const auto& [degrees, size, radians] : {std::tuple(0, Vec2{2, 1}, 0.0),
                                               {30, {2, 1}, -0.5236},
                                               {60, {1, 2}, 0.5236},
                                               {-30, {2, 1}, 0.5236}}) {
    const Crate crate =
        load(on_floor(box(fmt::format("type='crate' rotation='{}'", degrees)))).crates.at(0);
    EXPECT_LT(length(crate.size - size), 1e-4) << degrees;
    EXPECT_NEAR(crate.angle, radians, 1e-4) << degrees;
  }
}

TEST_F(Assembly, WrongPropertiesAreErrorsThatNameTheObject) {
  const auto expect = [&](const std::string& role, const std::string& key, const std::string& value,
                          const std::string& cause) {
    expect_refusal(
        on_floor(box("id='9' name='odd' type='" + role + "'", {{key, value}, {"dx", "10"}})),
        {R"(layer "things": object 9 "odd")", cause});
  };
  expect("bounce", "speed", "fast", "not a number");
  expect("conveyor", "speed", "1e300", "the limit is 100 m/s");
  expect("moving_platform", "period", "0", "above 0");
  expect("moving_platform", "path", "77", "no object's id");
  expect("teleport", "target", "77", "not in the level");
  expect("teleport", "colour", "red", "needs a target");
}

TEST_F(Assembly, SpawnsAreAddedBehindTheDesignersBeforeAnyAheadAndUpToHalfWay) {
  const Columns columns = spawn_columns({"             ",  //
                                         "   S        G",  //
                                         "#############"});
  EXPECT_EQ(columns, (Columns{3, 2, 1, 0, 4, 5, 6, 7}));
}

TEST_F(Assembly, NoAddedSpawnIsOverHalfWayToTheFirstCheckpointOrPastTheGoal) {
  Random random(6);
  for (int trial = 0; trial < 40; ++trial) {
    const float way = trial % 2 == 0 ? 1 : -1;
    const float start = 50;
    const float checkpoint = start + way * static_cast<float>(6 + random.below(30));
    const float goal = start - way * static_cast<float>(3 + random.below(30));
    // The checkpoint may hang in the air, or stand as tall as the level.
    const std::string things = fmt::format(
        "<object type='solid' y='190' width='1000' height='10'/>"
        "<object type='spawn' x='{}' y='190'/><object type='goal' x='{}' y='170' width='2' "
        "height='20'/>"
        "<object type='checkpoint' x='{}' y='100' width='2' height='{}'/>",
        10 * start, 10 * goal - 1, 10 * checkpoint - 1, 50 + 10 * random.below(5));
    const Level level = load(tmx(objects("things", things), 100, 20));
    ASSERT_GT(level.spawns.size(), 2U);
    for (const Vec2 spawn : level.spawns) {
      ASSERT_LE((spawn.x - start) / (checkpoint - start), 0.5F) << trial;
      ASSERT_LT((spawn.x - start) / (goal - start), 1) << trial;
    }
  }
}

TEST_F(Assembly, WithNoSpawnARaceStartsBeforeItsFirstCheckpoint) {
  const Level level =
      load(on_floor(box("type='checkpoint' x='60' y='80'") + box("type='goal' x='170' y='80'")));
  for (const Vec2 spawn : level.spawns) EXPECT_LT(spawn.x, 4);
}

TEST_F(Assembly, ACheckpointAtTheStartLineLeavesRoomForSpawns) {
  const Level level =
      load(on_floor(box("type='checkpoint' x='70' y='80'") + box("type='spawn' x='70' y='80'") +
                    box("type='goal' x='180' y='80'")));
  EXPECT_GE(level.spawns.size(), 9U);
}

TEST_F(Assembly, TheFarEndOfAOneWayTeleportNeedsNoTarget) {
  const Level level = load(
      on_floor(box("type='teleport'", {{"target", "2"}}) + box("id='2' type='teleport' x='50'")));
  ASSERT_EQ(level.zones.size(), 1U);
  EXPECT_EQ(level.zones[0].target, (Vec2{6, 9}));
}

TEST_F(Assembly, SpawnsKeepOutOfHazardsPitsAndSealedPockets) {
  const Columns columns = spawn_columns({"##############",  //
                                         "          #   ",  //
                                         "          #   ",  //
                                         "          #   ",  //
                                         "S    ^    #   ",  //
                                         "######## #####",  //
                                         "#   #### #####",  //
                                         "#   #### #####",  //
                                         "######## #####",  //
                                         "##############"});
  EXPECT_EQ(columns, (Columns{0, 1, 2, 3, 7, 9}));
}

TEST_F(Assembly, WithNoSpawnPlayersStartInTheLargestRoomAndNotOnTheRoof) {
  const Columns columns = spawn_columns({"#########",  //
                                         "#  #    #",  //
                                         "#  #    #",  //
                                         "#########"});
  EXPECT_EQ(columns, (Columns{4, 5, 6, 7}));
}

TEST_F(Assembly, WarnsOfPassagesThatThePlayerIsTooBigFor) {
  const std::string tunnel = drawn({"   ###   ", "S        ", "#########"});
  expect_in(import(tunnel).warnings.at(0),
            "1.4 m tall, is too big for 1 passage (1 m at 4.5, 1.5)");
  EXPECT_TRUE(import(tunnel, {"", {{"player.height", "0.9"}}}).warnings.empty());
  const std::string dead_end = drawn({"   ######", "S       #", "#########"});
  EXPECT_TRUE(import(dead_end).warnings.empty());

  const std::string shaft = drawn({"     ", "S    ", "## ##", "     ", "     ", "#####"});
  EXPECT_TRUE(import(shaft).warnings.empty());
  expect_in(import(shaft, {"", {{"player.width", "1.1"}}}).warnings.at(0),
            "1.1 m wide, is too big for 1 passage");
}

}  // namespace
}  // namespace seamless::importer
