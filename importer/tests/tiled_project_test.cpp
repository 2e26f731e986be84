#include "formats/tiled_properties.hpp"
#include "scratch.hpp"

namespace seamless::importer {
namespace {

class TiledTypes : public LevelFiles {
 protected:
  void set_types(const std::string& types) const {
    write("game.tiled-project", R"({"folders":["."],"propertyTypes":[)" + types + "]}");
  }
  static std::string map_of(const std::string& attributes, const std::string& values = "",
                            const std::string& tiles = "") {
    return tmx(tileset(tiles) +
               objects("things", "<object width='10' height='10' " + attributes + "><properties>" +
                                     values + "</properties></object>") +
               layer("solid", "0,0,0,0,9,9,9,9"));
  }
  Piece piece_of(const std::string& attributes, const std::string& values = "",
                 const std::string& tiles = "") const {
    return load(map_of(attributes, values, tiles)).terrain.at(0);
  }
  static std::string record(const std::string& name, const std::string& speed) {
    return "<property name='" + name + "' type='class'>" + properties({{"speed", speed}}) +
           "</property>";
  }
};

const std::string belt = R"({"name":"Belt","type":"class","useAs":["object","tile"],"members":[
    {"name":"role","type":"string","value":"conveyor"},{"name":"speed","type":"float","value":7}]})";

TEST_F(TiledTypes, ADefaultGivesWayToTheTileTheTemplateAndTheObject) {
  set_types(belt);
  const std::string tile = "<tile id='0'>" + properties({{"speed", "5"}}) + "</tile>";
  write("a.tx",
        "<template><object type='Belt'>" + properties({{"speed", "3"}}) + "</object></template>");
  EXPECT_EQ(piece_of("type='Belt'").speed, 7);
  EXPECT_EQ(piece_of("gid='1'", "", "<tile id='0' type='Belt'/>").speed, 7);
  EXPECT_EQ(piece_of("type='Belt' gid='1'", "", tile).speed, 5);
  EXPECT_EQ(piece_of("template='a.tx'").speed, 3);
  EXPECT_EQ(piece_of("template='a.tx'", "<property name='speed' value='2'/>").speed, 2);
}

TEST_F(TiledTypes, AClassHoldsOnlyWhereTheProjectAllowsIt) {
  const std::string text =
      tmx("<layer class='Belt' name='ground'><data encoding='csv'>1</data></layer>", 1, 1);
  set_types(belt);
  EXPECT_EQ(load(text).terrain.at(0).role, Role::solid);
  set_types(
      R"({"name":"Belt","type":"class","useAs":["layer"],"members":[{"name":"role","value":"ice"}]})");
  EXPECT_EQ(load(text).terrain.at(0).role, Role::ice);
}

TEST_F(TiledTypes, ADefaultOfZeroIsNoChoice) {
  set_types(
      R"({"name":"moving_platform","type":"class","members":[{"name":"dx","type":"int","value":20},
      {"name":"period","type":"float","value":0},{"name":"path","type":"object","value":0}]})");
  EXPECT_EQ(load(map_of("type='moving_platform'")).platforms.at(0).speed, 3);
}

TEST_F(TiledTypes, EnumsThatAreSavedAsNumbersAreReadAsTheirNames) {
  const std::string role = "<property name='role' type='int' propertytype='Role' value='1'/>";
  expect_in(warnings_of(map_of("", role)), "no Tiled project defines the type \"Role\"");
  set_types(R"({"name":"Role","type":"enum","storageType":"int","values":["solid","ice"]},
      {"name":"Tags","type":"enum","storageType":"int","valuesAsFlags":true,"values":["Ice","Red","OneWay"]})");
  EXPECT_EQ(piece_of("", role).role, Role::ice);
  EXPECT_EQ(piece_of("", "<property name='tags' type='int' propertytype='Tags' value='6'/>").role,
            Role::one_way);
}

TEST_F(TiledTypes, MembersCountAfterOwnPropertiesAndNeverThoseAboutLooks) {
  EXPECT_EQ(
      piece_of("type='conveyor'", record("motion", "9") + "<property name='speed' value='2'/>")
          .speed,
      2);
  EXPECT_EQ(piece_of("type='conveyor'", record("animation", "120")).speed, 4);
  EXPECT_EQ(piece_of("type='conveyor'", record("motion", "9")).speed, 9);
  expect_in(warnings_of(map_of("type='conveyor'", record("motion", "9"))), "motion.speed = 9");
}

TEST_F(TiledTypes, NestedClassesHaveDefaultsTooButMayNotHoldThemselves) {
  set_types(belt + R"(,{"name":"Fast","type":"class","members":[
      {"name":"drive","type":"class","propertyType":"Belt","value":{"speed":11}}]},
      {"name":"Loop","type":"class","members":[{"name":"a","type":"class","propertyType":"Loop","value":{}}]})");
  EXPECT_EQ(piece_of("type='Fast'").role, Role::conveyor);
  EXPECT_EQ(piece_of("type='Fast'").speed, 11);
  expect_refusal(map_of("type='Loop'"), {"nesting"});
}

TEST_F(TiledTypes, AProjectFurtherUpCountsForTheFoldersThatItLists) {
  write("game.tiled-project", R"({"folders":["maps"],"propertyTypes":[)" + belt + "]}");
  const auto first_role = [&](const std::string& file) {
    return import_level(write(file, map_of("type='Belt'"))).compiled->level.terrain.at(0).role;
  };
  EXPECT_EQ(first_role("maps/cave/a.tmx"), Role::conveyor);
  EXPECT_EQ(first_role("maps2/a.tmx"), Role::solid);
  write("game.tiled-project", "{");
  expect_in(warnings_of(map_of("")),
            "game.tiled-project are left out: line 1: this is not valid JSON");
}

TEST_F(TiledTypes, ReadsTheObjectTypesOfOlderProjects) {
  write("game.tiled-project", R"({"objectTypesFile":"types"})");
  expect_in(warnings_of(map_of("")), "object types \"types\" are left out");
  for (const char* types :
       {"<objecttypes><objecttype name='bounce' color='#fff'>"
        "<property name='speed' type='float' default='12'/></objecttype></objecttypes>",
        R"([{"name":"bounce","properties":[{"name":"speed","type":"float","value":12}]}])"}) {
    write("types", types);
    EXPECT_EQ(piece_of("type='bounce'").speed, 12);
  }
}

TEST(TiledProperties, KeepTheirTypesMembersAndWholeTextInBothFormats) {
  const std::string story(400, 'a');
  for (const std::string& text :
       {"<properties><property name='story'>" + story +
            "</property>"
            "<property name='door' type='object' value='7'/>"
            "<property name='loot' type='class' propertytype='Loot'><properties>"
            "<property name='rare' type='bool' value='true'/></properties></property>"
            "<property name='waves' type='list'><item type='int' "
            "value='3'/></property></properties>",
        R"([{"name":"story","type":"string","value":")" + story + R"("},
            {"name":"door","type":"object","value":7},
            {"name":"loot","type":"class","propertytype":"Loot","value":{"rare":true}},
            {"name":"waves","type":"list","value":[{"type":"int","value":3}]}])"}) {
    const Properties read = read_tiled_properties(Document(text).root());
    ASSERT_EQ(read.size(), 4U);
    EXPECT_EQ(read[0].value, story);
    EXPECT_EQ(read[1].type, Property::Type::reference);
    EXPECT_EQ(read[2].type_name, "Loot");
    EXPECT_EQ(read[2].members.at(0).type, Property::Type::boolean);
    EXPECT_EQ(read[2].members.at(0).path(), "loot.rare");
    ASSERT_EQ(read[3].members.size(), 1U);
    EXPECT_EQ(read[3].members[0].type, Property::Type::integer);
  }
}

}  // namespace
}  // namespace seamless::importer
