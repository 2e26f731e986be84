#include <algorithm>

#include "scratch.hpp"

namespace seamless::importer {
namespace {

class Reload : public LevelFiles {
 protected:
  /// The levels that this scan has imported, as against kept from the last.
  std::string imported(const SettingChanges& settings = {}) {
    const LevelScan before = scan;
    scan = scan_levels(folder / "maps", settings, before, {}, subfolders);
    std::string names;
    for (const SharedLevel& level : scan.levels) {
      if (std::ranges::count(before.levels, level) == 0) names += level->level.name + ' ';
    }
    return names;
  }

  const std::string plain = tmx(tileset("") + layer("ground", "0,0,0,0,1,1,1,1"));
  Subfolders subfolders = Subfolders::left_out;
  LevelScan scan;
};

TEST_F(Reload, ImportsOnlyNewAndChangedMaps) {
  write("maps/a.tmx", plain);
  write("maps/b.tmx", tmx(tileset("") + layer("ground", "0,0,0,0,1,1,1,0")));
  EXPECT_EQ(imported(), "a b ");
  EXPECT_EQ(imported(), "");
  write("maps/a.tmx", plain);
  write("maps/c.tmx", plain);
  EXPECT_EQ(imported(), "c ");

  // The same size and the same time.
  const auto time = std::filesystem::last_write_time(folder / "maps/b.tmx");
  std::filesystem::last_write_time(write("maps/b.tmx", plain), time);
  EXPECT_EQ(imported(), "b ");
  EXPECT_EQ(imported({{"player.height", "1"}}), "a b c ");
}

TEST_F(Reload, KeepsTheWarningsOfWhatItDoesNotImport) {
  write("maps/a.tmx", plain);
  imported();
  const std::vector<std::string> warnings = scan.warnings;
  ASSERT_FALSE(warnings.empty());
  EXPECT_EQ(imported(), "");
  EXPECT_EQ(scan.warnings, warnings);
}

TEST_F(Reload, FollowsTilesetsAndTemplates) {
  write("maps/plain.tmx", plain);
  write("maps/direct.tmx", tmx("<tileset firstgid='1' source='../parts/t.tsx'/>" +
                               layer("ground", "0,0,0,0,1,1,1,1")));
  write("maps/templated.tmx", tmx(objects("ground", "<object template='../parts/o.tx' y='20'/>")));
  const std::string object = "<template><tileset firstgid='1' source='t.tsx'/><object gid='1'/>";
  write("parts/o.tx", object + "</template>");
  write("maps/t.tsx", tileset(""));
  write("parts/T.TSX", tileset(""));
  EXPECT_EQ(imported(), "direct plain templated ");

  write("parts/T.TSX", tileset("<tile id='0' type='ice'/>"));
  EXPECT_EQ(imported(), "direct templated ");
  EXPECT_EQ(scan.levels[0]->level.terrain[0].role, Role::ice);
  write("parts/o.tx", object + " </template>");
  EXPECT_EQ(imported(), "templated ");
  write("maps/t.tsx", tileset(" "));
  EXPECT_EQ(imported(), "");
  // A file that matches the reference better takes over.
  write("parts/t.tsx", tileset(""));
  EXPECT_EQ(imported(), "direct templated ");
}

TEST_F(Reload, NoticesOverridesAndProjectsThatComeChangeOrGo) {
  write("maps/a.tmx", plain);
  write("maps/b.tmx", plain);
  imported();
  for (const auto& [file, text, levels] :
       {std::tuple("maps/A.Seamless.toml", "tile_art = false", "a "),
        std::tuple("game.tiled-project", R"({"folders":["maps"]})", "a b ")}) {
    write(file, text);
    EXPECT_EQ(imported(), levels);
    EXPECT_EQ(imported(), "");
    write(file, std::string(text) + '\n');
    EXPECT_EQ(imported(), levels);
    std::filesystem::remove(folder / file);
    EXPECT_EQ(imported(), levels);
  }
}

TEST_F(Reload, ImportsOnlyTheChangedLevelOfAnLdtkProject) {
  const auto level = [](int width) {
    return fmt::format(R"({{"pxWid":{},"pxHei":16,"layerInstances":[{{"__identifier":"ground",
      "__type":"IntGrid","__gridSize":16,"__cWid":1,"__cHei":1,"intGridCsv":[1]}}]}})",
                       width);
  };
  write("maps/world.ldtk", R"({"defs":{},"defaultGridSize":16,"levels":[
    {"identifier":"One","externalRelPath":"world/one.ldtkl"},
    {"identifier":"Two","externalRelPath":"world/two.ldtkl"}]})");
  write("maps/world/one.ldtkl", level(16));
  write("maps/world/two.ldtkl", level(16));
  EXPECT_EQ(imported(), "One Two ");
  write("maps/world/two.ldtkl", level(32));
  EXPECT_EQ(imported(), "Two ");
}

TEST_F(Reload, LooksIntoSubfoldersOnlyWhenAsked) {
  for (const char* name : {"top", "a/top", "a/b/deep", "a/backups/old", ".git/hidden"}) {
    write(fmt::format("maps/{}.tmx", name), plain);
  }
  std::filesystem::create_directory_symlink("..", folder / "maps/a/loop");
  EXPECT_EQ(imported(), "top ");
  subfolders = Subfolders::included;
  EXPECT_EQ(imported(), "deep ");
  ASSERT_EQ(scan.errors.size(), 1U);
  expect_in(scan.errors[0], "a/top.tmx: the level \"top\" is left out, as ../top.tmx has");
}

}  // namespace
}  // namespace seamless::importer
