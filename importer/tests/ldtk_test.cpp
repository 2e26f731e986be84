#include "scratch.hpp"

namespace seamless::importer {
namespace {

using Ldtk = LevelFiles;

std::string project(const std::string& levels) {
  return R"({"defaultGridSize":16,"defs":{
      "layers":[{"uid":1,"intGridValues":[{"value":5,"identifier":"ladder"},
          {"value":1,"identifier":"dirt"},{"value":2,"identifier":"Water"},
          {"value":3,"identifier":"platform"},{"value":4,"identifier":null,"groupUid":1}],
          "intGridValuesGroups":[{"uid":1,"identifier":"Hazards"}]}],
      "tilesets":[{"uid":9,"enumTags":[{"enumValueId":"Solid","tileIds":[0,7]}]}]},)" +
         levels + "}";
}

/// Six cells of 8 pixels in a row, two cells above the bottom.
std::string int_grid(const std::string& content) {
  return R"({"__identifier":"Grid","__type":"IntGrid","layerDefUid":1,"__gridSize":8,
             "__cWid":6,"__cHei":1,)" +
         content + "}";
}

std::string level_of(const std::string& layers) {
  return R"({"identifier":"One","pxWid":48,"pxHei":24,"layerInstances":[)" + layers + "]}";
}

std::string with_layers(const std::string& layers) {
  return project("\"levels\":[" + level_of(layers) + "]");
}

const std::string floor_layer = int_grid(R"("intGridCsv":[1,1,1,1,1,1],"__pxTotalOffsetY":16)");

std::string with_entities(const std::string& entities) {
  return with_layers(floor_layer + R"(,{"__type":"Entities","__gridSize":8,"entityInstances":[)" +
                     entities + "]}");
}

TEST_F(Ldtk, GoesByAnIntGridsValuesAndTheirNames) {
  const Level level = load(with_layers(int_grid(R"("intGridCsv":[1,2,3,4,5,6])")));
  EXPECT_EQ(level.size, (Vec2{6, 3}));
  float x = 0.5F;
  for (const Role role :
       {Role::solid, Role::decoration, Role::one_way, Role::hazard, Role::ladder, Role::solid}) {
    EXPECT_EQ(role_at(level, {x++, 2.5F}), role);
  }
}

TEST_F(Ldtk, TakesRolesForValuesFromTheOverride) {
  set_override("[int_grid]\n1 = 'ice'\nwater = 'hazard'\nGrid.5 = 'solid'");
  const Level level = load(with_layers(int_grid(R"("intGridCsv":[1,2,5,0,0,0])")));
  EXPECT_EQ(role_at(level, {0.5F, 2.5F}), Role::ice);
  EXPECT_EQ(role_at(level, {1.5F, 2.5F}), Role::hazard);
  EXPECT_EQ(role_at(level, {2.5F, 2.5F}), Role::solid);
}

TEST_F(Ldtk, ReadsTheIntGridOfOldVersions) {
  const Level level = load(with_layers(int_grid(R"("intGrid":[{"coordId":2,"v":0}])")));
  EXPECT_EQ(boxes_of(level), (Boxes{{{2, 2}, {3, 3}}}));
}

TEST_F(Ldtk, GivesEachLayerItsOwnGridAndOffset) {
  const Level level = load(with_layers(floor_layer + R"(,{"__identifier":"Art","__type":"Tiles",
      "__gridSize":4,"__cWid":12,"__cHei":6,"__pxTotalOffsetX":2,"__tilesetDefUid":9,
      "gridTiles":[{"px":[8,4],"t":7},{"px":[20,4],"t":1}]})"));
  EXPECT_EQ(boxes_of(level), (Boxes{{{0, 0}, {6, 1}}, {{1.25, 2}, {1.75, 2.5}}}));
}

TEST_F(Ldtk, PlacesEntitiesByTheirPivotsAndFollowsTheirFields) {
  const Level level = load(with_entities(R"(
      {"__identifier":"PlayerStart","iid":"a","px":[12,16],"__pivot":[0.5,1],"width":8,"height":12},
      {"__identifier":"Portal","px":[40,8],"__pivot":[1,0.5],"width":8,"height":16,
       "fieldInstances":[{"__identifier":"target","__value":{"entityIid":"a"}}]},
      {"__identifier":"Lift","px":[0,0],"__grid":[0,0],"__pivot":[0,0],"width":16,"height":4,
       "fieldInstances":[{"__identifier":"path","__value":[{"cx":3,"cy":0},{"cx":3,"cy":1}]},
                         {"__identifier":"speed","__value":1.5},{"__identifier":"dx","__value":null},
                         {"__identifier":"one_way","__value":true}]})"));
  EXPECT_EQ(level.spawns.at(0), (Vec2{1.5F, 1}));
  EXPECT_EQ(boxes_of(level, Role::teleport), (Boxes{{{4, 1}, {5, 3}}}));
  EXPECT_EQ(level.zones.at(0).target, (Vec2{1.5F, 1}));
  Platform expected{
      {Polygon::of({{0, 2.5}, {2, 3}})}, {{0, 0}, {3, 0}, {3, -1}}, 1.5F, false, true};
  expected.object = 2;
  EXPECT_TRUE(level.platforms.at(0) == expected);
}

/// Tile N has the tag `tags[N]`. The layer has three cells of 16 pixels in each of two rows.
std::string tagged_tiles(const std::vector<std::string>& tags, const std::string& tiles,
                         int side = 16, double pivot = 0) {
  std::string list;
  for (std::size_t id = 0; id < tags.size(); ++id) {
    list +=
        fmt::format(R"({}{{"enumValueId":"{}","tileIds":[{}]}})", id > 0 ? "," : "", tags[id], id);
  }
  return fmt::format(R"({{"defs":{{"layers":[{{"uid":1,"tilePivotX":{0},"tilePivotY":{0}}}],
      "tilesets":[{{"uid":9,"tileGridSize":{1},"enumTags":[{2}]}}]}},
      "levels":[{{"identifier":"L","pxWid":48,"pxHei":32,"layerInstances":[{{"__type":"Tiles",
      "__cWid":3,"__cHei":2,"layerDefUid":1,"__tilesetDefUid":9,"gridTiles":[{3}]}}]}}]}})",
                     pivot, side, list, tiles);
}

TEST_F(Ldtk, ReadsTagsAsWords) {
  for (const auto& [tag, role] : {std::pair("SpikeUp", Role::hazard),
                                  {"Ladder_top", Role::ladder},
                                  {"SolidEdge", Role::solid},
                                  {"OneWayLeft", Role::one_way},
                                  {"NoDamage", Role::decoration},
                                  {"Wallpaper", Role::decoration}}) {
    const Level level =
        load(tagged_tiles({"Solid", tag}, R"({"px":[0,16],"t":0},{"px":[16,16],"t":1})"));
    EXPECT_EQ(role_at(level, {1.5F, 0.5F}), role) << tag;
  }
  const Level level = load(with_entities(
      R"({"__identifier":"Player","__tags":["TakesDamage"],"px":[8,8],"width":8,"height":8})"));
  EXPECT_TRUE(level.zones.empty());
}

TEST_F(Ldtk, EveryTileOfAStackCountsButEachRoleOnlyOnce) {
  const ImportedLevel imported = import(tagged_tiles({"Solid", "Moss", "Ladder"}, R"(
      {"px":[0,16],"t":0},{"px":[0,16],"t":1},{"px":[0,16],"t":0},
      {"px":[16,16],"t":1},{"px":[16,16],"t":2},{"px":[16,16],"t":0},{"px":[16,0],"t":2})"));
  EXPECT_EQ(boxes_of(imported.compiled->level), (Boxes{{{0, 0}, {2, 1}}}));
  EXPECT_EQ(boxes_of(imported.compiled->level, Role::ladder), (Boxes{{{1, 0}, {2, 2}}}));
  EXPECT_EQ(imported.layers.at(0).cells, 3U);
}

TEST_F(Ldtk, ATileHasItsTilesetsSizeAboutTheLayersPivot) {
  const auto box = [&](int side, double pivot) {
    return boxes_of(load(tagged_tiles({"Solid"}, R"({"px":[16,0],"t":0})", side, pivot))).at(0);
  };
  EXPECT_EQ(box(32, 0), (Box{{1, 0}, {3, 2}}));
  EXPECT_EQ(box(32, 1), (Box{{0, 1}, {2, 3}}));
  EXPECT_EQ(box(8, 0.5), (Box{{1.25, 1.25}, {1.75, 1.75}}));
}

TEST_F(Ldtk, FindsLevelsInEveryWorldAndInFilesOfTheirOwn) {
  write("parts/Far.ldtkl", level_of(int_grid(R"("intGridCsv":[0,0,0,0,0,1])")));
  const std::string text = project(fmt::format(
      R"("worlds":[{{"identifier":"Up","levels":[{0}]}},{{"identifier":"Down","levels":[{0},
         {{"identifier":"Far","layerInstances":null,"externalRelPath":"parts\\Far.ldtkl"}}]}}])",
      level_of(floor_layer)));
  EXPECT_EQ(import(text).level_names, (std::vector<std::string>{"Up.One", "Down.One", "Far"}));
  const Level far = import(text, {"far"}).compiled->level;
  EXPECT_EQ(far.name, "Far");
  EXPECT_EQ(boxes_of(far), (Boxes{{{5, 2}, {6, 3}}}));
  EXPECT_THROW(import(text, {"Near"}), LevelError);
}

TEST_F(Ldtk, NamesTheLevelAndTheLayerInAnError) {
  expect_refusal(with_layers(int_grid(R"("intGridCsv":[1,1])")),
                 {R"(level "One": layer "Grid")", "holds 2 cells"});
  expect_refusal(with_entities(R"({"__identifier":"Chest","px":[1]})"),
                 {"entity \"Chest\"", "px must be two"});
  expect_refusal(project(R"("levels":[{"externalRelPath":"map"}])"), {"cycle"});
  expect_refusal(project(R"("levels":[{"externalRelPath":"A.ldtkl"}])"), {"A.ldtkl", "missing"});
  expect_refusal(level_of(floor_layer), {"name the .ldtk file"});
}

}  // namespace
}  // namespace seamless::importer
