#include "roles/vocabulary.hpp"
#include "scratch.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

class Roles : public LevelFiles {
 protected:
  /// The role of a cell beside a layer that is solid for certain. `tile` follows "<tile".
  Role role_of_cell(const std::string& tile, const std::string& layer_name,
                    const std::string& layer_properties = "") const {
    const std::string layers = layer("solid", "1,0") + layer(layer_name, "0,2", layer_properties);
    return role_at(load(tmx(tileset("<tile id='1' " + tile + "</tile>") + layers, 2, 1)),
                   {1.5F, 0.5F});
  }

  Role role_of_object(const std::string& object, const std::string& layer_name = "things") const {
    const std::string both =
        "<object width='10' height='10' type='solid'/>"
        "<object x='10' width='10' height='10' " +
        object + "</object>";
    return role_at(load(tmx(objects(layer_name, both), 2, 1)), {1.5F, 0.5F});
  }
};

std::string says(const std::string& key, const std::string& value) {
  return properties({{key, value}});
}

const std::string with_shape = "><objectgroup><object width='10' height='10'/></objectgroup>";

TEST(Vocabulary, ReadsNamesAsWordsInAnyLetterCase) {
  const std::vector<std::pair<std::optional<Role>, std::vector<std::string>>> names = {
      {Role::solid, {"Collisions", "CollisionLayer", "wall_2", "Player Collision", "Pipes"}},
      {Role::spawn, {"mainPlayer", "SpawnPoints"}},
      {Role::hazard, {"Player Death Zones", "Don't Touch"}},
      {Role::one_way, {"One-Way Platforms"}},
      {Role::moving_platform, {"MovingPlatforms"}},
      {Role::ice, {"ice floor"}},
      {Role::checkpoint, {"Check Point 3"}},
      {Role::goal, {"level_exit"}},
      {Role::decoration,
       {"BackGround", "Background Walls", "Wall_shadows", "EnemySpawn", "No Collision",
        "platform path"}},
      {std::nullopt, {"playground", "Office", "wallpaper", "No Damage", "Tile Layer 1", ""}}};
  for (const auto& [role, texts] : names) {
    for (const std::string& text : texts) {
      std::string upper = text;
      for (char& letter : upper) letter = static_cast<char>(std::toupper(letter));
      for (const std::string& form : {text, upper, lower_case(text)}) {
        const auto meaning = meaning_of_name(form);
        EXPECT_EQ(meaning ? std::optional(meaning->role) : std::nullopt, role) << form;
      }
    }
  }
}

TEST_F(Roles, TheOverrideBeatsPropertiesWhichBeatNamesWhichBeatShapes) {
  EXPECT_EQ(role_of_cell(">", "other"), Role::decoration);
  EXPECT_EQ(role_of_cell(with_shape, "other"), Role::solid);
  EXPECT_EQ(role_of_cell(with_shape, "lava"), Role::hazard);
  EXPECT_EQ(role_of_cell(with_shape, "lava", says("role", "ice")), Role::ice);
  set_override("[layers]\nLAVA = 'ladder'");
  EXPECT_EQ(role_of_cell(with_shape, "lava", says("role", "ice")), Role::ladder);
}

TEST_F(Roles, CommonPropertiesCountBothWays) {
  for (const char* key : {"collides", "Collidable", "solid", "isSolid"}) {
    EXPECT_EQ(role_of_cell(">" + says(key, "true"), "other"), Role::solid) << key;
    EXPECT_EQ(role_of_cell(">" + says(key, "false"), "ground"), Role::decoration) << key;
    EXPECT_EQ(role_of_cell(">", "background", says(key, "true")), Role::solid) << key;
    EXPECT_EQ(role_of_cell(with_shape, "ground", says(key, "false")), Role::decoration) << key;
  }
  EXPECT_EQ(role_of_object(">" + says("bodyType", "static")), Role::solid);
  EXPECT_EQ(role_of_cell(">" + says("isSpike", "true"), "ground"), Role::hazard);
  EXPECT_EQ(role_of_cell(">" + says("collides", "true"), "lava"), Role::hazard);
  EXPECT_EQ(role_of_cell(">" + says("collides", "false"), "ladders"), Role::ladder);
}

TEST_F(Roles, ACollidableZoneStaysAZoneButADoorIsShut) {
  const std::string collidable = says("collidable", "true");
  EXPECT_EQ(role_of_object("name='exit'>" + collidable), Role::goal);
  EXPECT_EQ(role_of_object(">" + collidable, "Checkpoints"), Role::checkpoint);
  EXPECT_EQ(role_of_cell(">", "Finish", collidable), Role::goal);
  EXPECT_EQ(role_of_object("name='door'>" + collidable), Role::solid);
}

TEST_F(Roles, BackdropsAndPickupsStayOpenWhateverTheirTilesSay) {
  for (const char* name : {"Background", "decorations", "Coins", "Foreground"}) {
    EXPECT_EQ(role_of_cell(with_shape + says("collides", "true"), name), Role::decoration) << name;
    EXPECT_EQ(role_of_cell("type='wall'>", name), Role::decoration) << name;
  }
  EXPECT_EQ(role_of_object("type='coin'>", "collision"), Role::decoration);
  EXPECT_EQ(role_of_object("name='tree'>", "collision"), Role::solid);
}

TEST_F(Roles, APlatformIsOneWayOnlyAmongOtherSolids) {
  EXPECT_EQ(role_of_object("type='platform'>", "collision"), Role::one_way);
  EXPECT_EQ(role_of_object(">", "platforms"), Role::solid);
  EXPECT_EQ(role_of_cell("type='platform'>", "collision"), Role::solid);
}

TEST_F(Roles, ATilesShapesMayEachHaveARole) {
  const std::string tiles =
      tileset(R"(<tile id="0"><objectgroup><object y="5" width="10" height="5"/>
      <object type="hazard" width="10" height="5"/></objectgroup></tile>)");
  const Level level = load(tmx(tiles + layer("a", "1,1"), 2, 1));
  EXPECT_EQ(boxes_of(level), (Boxes{{{0, 0}, {2, 0.5}}}));
  EXPECT_EQ(boxes_of(level, Role::hazard), (Boxes{{{0, 0.5}, {2, 1}}}));
}

TEST_F(Roles, ADoorIsTheGoalUnlessThereIsAClearerOne) {
  EXPECT_EQ(role_of_object("name='Door'>"), Role::goal);
  EXPECT_EQ(role_of_object("name='Door'></object><object name='exit'>"), Role::decoration);
}

TEST_F(Roles, TheOnlyTileLayerThatCouldBeSolidIs) {
  for (const char* name : {"Tile Layer 1", "Foreground"}) {
    const ImportedLevel imported = import(tmx(layer("sky", "1,1") + layer(name, "0,1"), 2, 1));
    EXPECT_EQ(boxes_of(imported.compiled->level), (Boxes{{{1, 0}, {2, 1}}}));
    EXPECT_EQ(imported.layers.at(0).why, R"(the layer's name "sky")");
    EXPECT_EQ(imported.layers.at(1).why, "being the only tile layer that could be solid");
  }
}

TEST_F(Roles, AnUnclearMapIsRefusedWithAnOverrideThatWorksAsPasted) {
  const std::string text =
      tmx(layer("A", "1,0,0") + layer("B &quot;2&quot;", "0,1,1") + layer("sky", "1,1,1"), 3, 1);
  try {
    import(text);
    FAIL();
  } catch (const LevelError& error) {
    const std::string message = error.what();
    for (const char* part : {"map.seamless.toml", "\"A\"", "\"sky\""}) expect_in(message, part);
    set_override(message.substr(message.find("[layers]")));
  }
  EXPECT_EQ(boxes_of(load(text)), (Boxes{{{1, 0}, {3, 1}}}));
}

TEST_F(Roles, WarnsOfAMisspeltRoleAndOfShapesWithNone) {
  const std::string object =
      "<object id='4' width='5' height='5'>" + says("role", "hazrd") + "</object>";
  const ImportedLevel imported =
      import(tmx(tileset("") + layer("ground", "0,0,0,0,1,1,1,1") + objects("things", object)));
  EXPECT_EQ(imported.warnings.at(0),
            R"(layer "things": object 4: "hazrd" is not a role; did you mean "hazard"?)");
  expect_in(imported.warnings.at(1), "players pass through");
}

TEST_F(Roles, TheOverrideMapsClassesAndPropertiesAndSetsScaleAndSettings) {
  set_override(R"(version = 1
      [classes]
      goo = "bounce"
      [properties]
      hot = "hazard"
      "material = glass" = "ice")");
  EXPECT_EQ(role_of_object("type='Goo'>"), Role::bounce);
  EXPECT_EQ(role_of_cell(">" + says("hot", "true"), "sky"), Role::hazard);
  EXPECT_EQ(role_of_cell(">" + says("hot", "false"), "ground"), Role::solid);
  EXPECT_EQ(role_of_cell(">" + says("material", "Glass"), "ground"), Role::ice);

  set_override("pixels_per_metre = 5\n[settings]\nplayer.height = 0.9\nlevel.merge_tiles = false");
  const std::string text = tmx(layer("ground", "1,1"), 2, 1);
  EXPECT_EQ(boxes_of(load(text)), (Boxes{{{0, 0}, {2, 2}}, {{2, 0}, {4, 2}}}));
  const SettingChanges expected{{"player.height", "0.9"}, {"level.merge_tiles", "false"}};
  EXPECT_TRUE(load(text).settings == expected);
  EXPECT_EQ(import(text, {"", {{"level.merge_tiles", "true"}}}).compiled->level.terrain.size(), 1U);
}

TEST_F(Roles, AMistakeInTheOverrideIsAnErrorThatSuggestsTheNearest) {
  std::string deep = "a";
  for (int part = 0; part < 20'000; ++part) deep += ".a";
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"\npixels_per_meter = 3",
       "line 2: pixels_per_meter: unknown key; did you mean pixels_per_metre?"},
      {"[layer]", "did you mean layers?"},
      {"[layers]\ngrund = 'solid'", "no such layer; did you mean \"ground\"?"},
      {"[layers]\nground = 'slid'", "did you mean \"solid\"?"},
      {"[settings]\nplayer.heigth = 1", "player.height"},
      {"version = 2\nnovelty = 1", "reads only version 1"},
      {"version = '1'", "without quotes"},
      {"# old line ends\r[layer]\r", "line 2: layer: unknown key"},
      {"pixels_per_metre = 0", "must be from 0.01"},
      {"[layers", "not valid TOML"},
      {deep + " = 1", "nesting"}};
  for (const auto& [toml, message] : mistakes) {
    set_override(toml);
    expect_refusal(tmx(layer("ground", "1"), 1, 1), {"map.seamless.toml", message});
  }
}

}  // namespace
}  // namespace seamless::importer
