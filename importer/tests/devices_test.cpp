#include <numbers>

#include <gmock/gmock.h>

#include "scratch.hpp"

namespace seamless::importer {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Pairs = std::vector<std::pair<std::string, std::string>>;

const std::filesystem::path bundled_levels = SEAMLESS_SOURCE_DIR "/levels";

class Drawn : public LevelFiles {
 protected:
  /// On a floor 1 m high, in a level of 20 by 10 m, with a spawn at 1, 1.
  static std::string map_of(const std::string& content, const std::string& more = "") {
    return tmx(more + objects("things",
                              "<object id='90' type='solid' y='90' width='200' height='10'/>"
                              "<object id='91' type='spawn' x='10' y='90'/>" +
                                  content),
               20, 10);
  }
  /// A square metre on the floor, whose left side is at twice its id.
  static std::string square(int id, const std::string& type, const Pairs& pairs = {}) {
    return fmt::format("<object id='{}' type='{}' x='{}' y='80' width='10' height='10'>{}</object>",
                       id, type, 20 * id, properties(pairs));
  }
  /// The point is in pixels.
  static std::string hinge(int x, const Pairs& pairs = {}) {
    return fmt::format("<object id='50' type='hinge' x='{}' y='85'>{}<point/></object>", x,
                       properties(pairs));
  }
};

TEST_F(Drawn, ASwitchIsLinkedToItsGatesAndItsKey) {
  const Level level = load(map_of(
      square(1, "key", {{"each", "true"}}) + square(2, "gate") +
      square(3, "Gate", {{"open", "true"}, {"surface", "ice"}}) +
      square(4, "switch", {{"target", "2"}, {"target2", "3"}, {"needs", "Key"}, {"time", "3"}})));
  ASSERT_EQ(level.devices.size(), 4);
  EXPECT_EQ(level.devices[0].role, Role::pickup);
  EXPECT_TRUE(level.devices[0].each);
  EXPECT_FALSE(level.devices[1].starts_off);
  EXPECT_TRUE(level.devices[2].starts_off);
  EXPECT_EQ(level.devices[2].surface, Role::ice);
  EXPECT_THAT(level.devices[3].targets, ElementsAre(1, 2));
  EXPECT_EQ(level.devices[3].kind, "key");
  EXPECT_EQ(level.devices[3].time, 3);
  EXPECT_EQ(level.objects[level.devices[3].object].id, "4");
}

TEST_F(Drawn, OnlyAnExactNameGivesARoleThatAffectsMovement) {
  const ImportedLevel imported = import(map_of(square(1, "door") + square(2, "WindChime") +
                                               square(3, "FireBall") + square(4, "GoldCoin")));
  const Level& level = imported.compiled->level;
  ASSERT_EQ(level.devices.size(), 1);
  EXPECT_EQ(level.devices[0].kind, "GoldCoin");
  EXPECT_THAT(level.crates, IsEmpty());
  EXPECT_EQ(role_at(level, {2.5F, 1.5F}), Role::goal);
  EXPECT_EQ(imported.compiled->format_version, 1);
  EXPECT_EQ(import(map_of(square(1, "breakable"))).compiled->format_version, 2);
}

TEST_F(Drawn, AGateThatNothingOpensStaysScenery) {
  EXPECT_THAT(load(map_of(square(3, "gate"))).devices, IsEmpty());
  EXPECT_EQ(load(map_of(square(3, "gate", {{"scripted", "true"}}))).devices.size(), 1);
}

TEST_F(Drawn, EachBadLinkIsWarnedOfByItsObject) {
  const Pairs cases{
      {square(7, "gate"), "no switch targets this gate"},
      {square(7, "switch"), "has no target"},
      {square(7, "switch", {{"target", "nothing"}}), "is no object's id or name"},
      {square(7, "switch", {{"target", "90"}}), "cannot turn over its target"},
      {square(7, "switch", {{"scripted", "true"}, {"needs", "key"}}), "which no pickup gives"},
      {square(7, "wind"), "does not blow"},
      {square(7, "hinge"), "is on no crate"},
      {square(7, "tether"), "has no other end"},
      {"<object id='7' type='tether' x='50' y='20'><polyline points='0,0 9,9'/></object>",
       "neither end"}};
  for (const auto& [object, words] : cases) {
    EXPECT_THAT(import(map_of(object)).warnings,
                testing::Contains(testing::ContainsRegex("object 7.*" + words)));
  }
}

TEST_F(Drawn, AValueOutOfRangeIsRefused) {
  expect_refusal(map_of(square(7, "ball", {{"bounciness", "2"}})), {"object 7", "bounciness"});
  expect_refusal(map_of(square(7, "crumble", {{"delay", "-1"}})), {"object 7", "delay"});
  expect_refusal(map_of(square(7, "crumble", {{"surface", "lava"}})), {"object 7", "one_way"});
  expect_refusal(map_of(hinge(45, {{"min_angle", "9"}, {"max_angle", "1"}})), {"min_angle"});
}

TEST_F(Drawn, AnglesAreDegreesCounterClockwise) {
  constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
  const Level level = load(map_of(
      square(2, "free_body") +
      hinge(45, {{"min_angle", "-90"}, {"max_angle", "45"}, {"spin", "90"}}) +
      square(4, "moving_platform", {{"spin", "-90"}}) + square(6, "hazard", {{"spin", "180"}})));
  ASSERT_EQ(level.joints.size(), 1);
  EXPECT_EQ(level.joints[0].second, no_body);
  EXPECT_EQ(level.joints[0].first_anchor, (Vec2{4.5F, 1.5F}));
  EXPECT_FLOAT_EQ(level.joints[0].min_angle, -quarter_turn);
  EXPECT_FLOAT_EQ(level.joints[0].max_angle, quarter_turn / 2);
  EXPECT_FLOAT_EQ(level.joints[0].spin, quarter_turn);
  EXPECT_FLOAT_EQ(level.platforms.at(0).spin, -quarter_turn);
  EXPECT_EQ(level.platforms.at(0).pivot, (Vec2{8.5F, 1.5F}));
  EXPECT_FLOAT_EQ(level.moving_hazards.at(0).spin, 2 * quarter_turn);
}

TEST_F(Drawn, ATetherTiesWhatLiesUnderItsEnds) {
  const Level level =
      load(map_of(square(2, "ball", {{"density", "3"}}) +
                  "<object type='tether' x='45' y='20'><polyline points='0,0 0,65'/></object>"));
  EXPECT_EQ(level.crates.at(0).shape, ShapeKind::circle);
  ASSERT_EQ(level.joints.size(), 1);
  EXPECT_EQ(level.joints[0].first, max_players);
  EXPECT_EQ(level.joints[0].first_anchor, (Vec2{4.5F, 1.5F}));
  EXPECT_EQ(level.joints[0].second, no_body);
  EXPECT_EQ(level.joints[0].second_anchor, (Vec2{4.5F, 8}));
}

TEST_F(Drawn, EachCrumblingTileGoesAlone) {
  const Level level = load(tmx(tileset("<tile id='0' type='solid'/><tile id='1' type='crumble'/>") +
                               layer("tiles", "0,0,0,0,1,2,2,2")));
  ASSERT_EQ(level.devices.size(), 3);
  EXPECT_EQ(level.devices[1].shapes.at(0).bounds(), (Box{{2, 0}, {3, 1}}));
}

TEST_F(Drawn, AnObjectArrivesWholeAndItsSecretsStayOnTheServer) {
  const SharedLevel compiled = import(map_of(R"(
      <object id="5" name="Bob" type="Slime" x="40" y="70" width="20" height="10"><properties>
        <property name="health" type="int" value="3"/>
        <property name="pace" type="float" value="1.5"/>
        <property name="angry" type="bool" value="true"/>
        <property name="home" type="object" value="91"/>
        <property name="secretary" value="Ann"/>
        <property name="SecretLoot" type="class"><properties>
          <property name="word" value="xyzzy"/></properties></property>
      </properties><ellipse/></object>)"))
                                   .compiled;
  const LevelObject& slime = compiled->level.objects.at(2);
  EXPECT_EQ(std::tie(slime.id, slime.class_name, slime.name, slime.layer),
            std::tuple("5", "Slime", "Bob", "things"));
  EXPECT_EQ(slime.shape, ObjectShape::ellipse);
  EXPECT_EQ(slime.position, (Vec2{5, 2.5F}));
  EXPECT_EQ(slime.size, (Vec2{2, 1}));
  const std::vector<ObjectProperty> seen{{"health", std::int64_t{3}},
                                         {"pace", 1.5},
                                         {"angry", true},
                                         {"home", ObjectReference{1}},
                                         {"secretary", std::string("Ann")}};
  std::vector<ObjectProperty> all = seen;
  all.push_back({"SecretLoot.word", std::string("xyzzy"), true});
  EXPECT_THAT(slime.properties, testing::UnorderedElementsAreArray(all));
  EXPECT_THAT(decode_level(compiled->bytes)->level.objects.at(2).properties,
              testing::UnorderedElementsAreArray(seen));
  EXPECT_THAT(std::string(compiled->bytes.begin(), compiled->bytes.end()),
              testing::Not(testing::HasSubstr("xyzzy")));
}

TEST_F(Drawn, TileArtKeepsItsImageAndItsFlips) {
  const Level level = load(tmx(tileset("<image source='art/cave.png' width='20' height='10'/>",
                                       "name='cave' tilecount='2' columns='2'") +
                               layer("ground", "0,0,0,0,1,2147483650,1073741826,536870913")));
  EXPECT_EQ(level.tilesets.at(0).name, "cave");
  EXPECT_EQ(level.tilesets.at(0).image, "art/cave.png");
  using Cell = LevelTileLayer::Cell;
  EXPECT_THAT(level.tile_layers.at(0).cells,
              ElementsAre(Cell{{0, 0}, {.index = 0}}, Cell{{1, 0}, {.index = 1, .flip_x = true}},
                          Cell{{2, 0}, {.index = 1, .flip_y = true}},
                          Cell{{3, 0}, {.index = 0, .flip_diagonal = true}}));
}

TEST_F(Drawn, LdtkEntitiesAreLinkedByReference) {
  const Level level = load(R"({"defaultGridSize":8,"defs":{},"levels":[
    {"identifier":"One","pxWid":80,"pxHei":40,"layerInstances":[
      {"__type":"Entities","__gridSize":8,"entityInstances":[
        {"__identifier":"Solid","iid":"a","px":[0,32],"width":80,"height":8},
        {"__identifier":"Gate","iid":"b","px":[64,16],"width":8,"height":16},
        {"__identifier":"Switch","iid":"c","px":[32,24],"width":8,"height":8,"fieldInstances":[
          {"__identifier":"target","__type":"EntityRef","__value":{"entityIid":"b"}},
          {"__identifier":"hold","__type":"Bool","__value":true}]}]}]}]})");
  ASSERT_EQ(level.devices.size(), 2);
  EXPECT_THAT(level.devices[1].targets, ElementsAre(0));
  EXPECT_TRUE(level.devices[1].hold);
  const LevelObject& object = level.objects.at(level.devices[1].object);
  EXPECT_EQ(object.id, "c");
  EXPECT_EQ(std::get<ObjectReference>(object.property("target")->value).index,
            level.devices[0].object);
}

TEST_F(Drawn, TheTemplatesDefaultsChangeNoRole) {
  const std::string map =
      map_of(square(1, "pickup") + square(2, "gate") + square(3, "switch", {{"target", "2"}}) +
             square(4, "crumble") + square(5, "breakable") + square(6, "ball") + hinge(125) +
             square(7, "free_body") + square(8, "hazard") + square(9, "bounce"));
  const Level plain = load(map);
  std::filesystem::copy(bundled_levels / "templates/seamless.tiled-project", folder);
  std::filesystem::copy(bundled_levels / "templates/objecttypes.xml", folder);
  const Level in_project = load(map);
  EXPECT_TRUE(in_project.devices == plain.devices);
  EXPECT_TRUE(in_project.joints == plain.joints);
  EXPECT_TRUE(in_project.terrain == plain.terrain);
  EXPECT_TRUE(in_project.zones == plain.zones);
  EXPECT_NE(in_project.objects.at(2).property("each"), nullptr);
}

TEST(BundledDevices, LoadWithNoWarning) {
  for (const char* folder : {"devices", "devices/examples", "templates"}) {
    const LevelScan scan = scan_levels(bundled_levels / folder, {});
    EXPECT_THAT(scan.errors, IsEmpty());
    EXPECT_THAT(scan.warnings, IsEmpty());
    EXPECT_THAT(scan.levels, testing::Not(IsEmpty()));
  }
}

}  // namespace
}  // namespace seamless::importer
