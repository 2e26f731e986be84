#include <sys/stat.h>

#include "scratch.hpp"

namespace seamless::importer {
namespace {

using BadInput = LevelFiles;

std::string repeated(std::string_view text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST_F(BadInput, OtherOrientationsAreRefusedByName) {
  for (const std::string kind : {"isometric", "hexagonal", "staggered", "oblique"}) {
    expect_refusal("<map orientation='" + kind + "'/>", {"the map is " + kind});
  }
}

TEST_F(BadInput, SaysWhatIsWrongWithTheFileAsAWhole) {
  expect_refusal(" \n", {"empty"});
  expect_refusal("PNG", {"neither XML nor JSON"});
  expect_refusal("<map>\n<layer>\n</map>", {"line 3", "not valid XML"});
  expect_refusal("{\"data\":[1,\n2,\n3],\n}", {"line 4", "not valid JSON"});
  expect_refusal("<tileset/>", {"this is a Tiled tileset"});
  expect_refusal("{}", {"neither a Tiled map nor an LDtk project"});
  expect_refusal(tmx(""), {"the map is empty"});
  expect_refusal("<map width='1' height='1' tilewidth='0' tileheight='1'/>", {"at least 1"});
}

TEST_F(BadInput, NamesTheLayerOrObjectAndTheCause) {
  const auto packed = [](std::string_view compression, std::string_view data) {
    return tmx(
        fmt::format("<layer name='a'><data encoding='base64' compression='{}'>{}</data></layer>",
                    compression, data));
  };
  expect_refusal(tmx(layer("a", "1,1")), {"layer \"a\"", "holds 2 cells", "call for 8"});
  expect_refusal(tmx(layer("a", repeated("1,", 9))), {"layer \"a\"", "more than the 8 cells"});
  expect_refusal(tmx(layer("a", "1,x,1")), {"layer \"a\"", "cell 2", "\"x\""});
  expect_refusal(tmx(layer("a", "4294967296")), {"layer \"a\"", "cell 1"});
  expect_refusal(packed("", "!!"), {"layer \"a\"", "base64"});
  expect_refusal(packed("zlib", "eJxjYA=="), {"layer \"a\"", "damaged"});
  expect_refusal(packed("zstd", "AAAA"), {"layer \"a\"", "damaged"});
  expect_refusal(packed("lzma", "AAAA"), {"layer \"a\"", "\"lzma\" is unknown"});
  const char* thousand_zeros = "eJxjYBgFo2AUDHcAAAPoAAE=";
  expect_refusal(packed("zlib", thousand_zeros), {"more than the 8 cells"});
  for (const std::string number : {"nan", "inf", "1e999", "1,5"}) {
    expect_refusal(tmx(objects("solid", "<object id='3' x='" + number + "'/>")),
                   {"layer \"solid\": object 3", "not a number"});
  }
  expect_refusal(tmx(objects("solid", "<object id='3' width='1e9' height='1'/>")),
                 {"object 3", "8 km"});
  expect_refusal(tmx("<tileset source='gone.tsx'/>"), {"gone.tsx", "missing"});
}

TEST_F(BadInput, RefusesWhatIsPastALimitBeforeUnpackingIt) {
  expect_refusal(tmx(layer("a", ""), 4001, 4000), {"16 million"});
  expect_refusal(tmx("<layer name='a' width='5000' height='5000'/>"),
                 {"layer \"a\"", "16 million"});
  expect_refusal(tmx(repeated(layer("a", ""), 5), 4000, 4000), {"256 MiB"});
  expect_refusal(tmx(layer("a", repeated("1,", 8001)), 8001, 1), {"8 km"});

  std::filesystem::resize_file(write("big.tsx", ""), (64U << 20U) + 1);
  expect_refusal(tmx("<tileset source='big.tsx'/>"), {"big.tsx", "64 MiB"});
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  expect_refusal(tmx("<tileset source='pipe'/>"), {"not a regular file"});
}

TEST_F(BadInput, GroupsNestUpTo64Deep) {
  const auto xml = [](int depth) {
    return tmx(repeated("<group>", depth) + layer("a", "1") + repeated("</group>", depth), 1, 1);
  };
  const auto json = [](int depth) {
    return R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[)" +
           repeated(R"({"type":"group","layers":[)", depth) + R"({"type":"tilelayer","data":[1]})" +
           repeated("]}", depth + 1);
  };
  EXPECT_EQ(load(xml(64)).terrain.size(), 1U);
  EXPECT_EQ(load(json(64)).terrain.size(), 1U);
  for (const int depth : {65, 100'000}) {
    expect_refusal(xml(depth), {"nesting", "64"});
    expect_refusal(json(depth), {"nesting", "64"});
  }
}

TEST_F(BadInput, ReferencesMayNotFormACycle) {
  write("a.tx", "<template><object template='./b.tx'/></template>");
  write("b.tx", "<template><object template='a.tx'/></template>");
  expect_refusal(tmx(objects("solid", "<object template='a.tx'/>")), {"a.tx", "b.tx", "cycle"});
  write("c.tsx", tileset("<tile id='0'>" + objects("", "<object template='d.tx'/>") + "</tile>"));
  write("d.tx", "<template><tileset source='c.tsx'/><object gid='1'/></template>");
  expect_refusal(tmx("<tileset source='c.tsx'/>"), {"cycle"});
  expect_refusal(tmx("<tileset source='map'/>"), {"cycle"});
}

class Scan : public LevelFiles {
 protected:
  static std::string floor(int width) {
    return tmx(tileset("") + layer("ground", repeated("1,", width)), width, 1);
  }

  /// Each level's name and width.
  static std::string summary(const LevelScan& scan) {
    std::string text;
    for (const SharedLevel& level : scan.levels)
      text += fmt::format("{}={} ", level->level.name, level->level.size.x);
    return text;
  }
};

TEST_F(Scan, LoadsLevelsReportsBrokenOnesAndPassesOverTheRest) {
  write("b.TMX", floor(2));
  write("a.xml", floor(1));
  write("broken.json", R"({"height":1,"layers":[)");
  for (const char* name : {"b.json", "b.tmx.bak", ".b.tmx", "backups/c.tmx"}) write(name, floor(9));
  write("tiles.json", R"({"type":"tileset","tilewidth":1})");
  write("notes.json", "// to do");
  write("b.seamless.toml", "");

  const LevelScan scan = scan_levels(folder, {});
  EXPECT_EQ(summary(scan), "a=1 b=2 ");
  ASSERT_EQ(scan.errors.size(), 2U);
  expect_in(scan.errors[0], "b.json: the level \"b\" is left out");
  expect_in(scan.errors[1], "broken.json: line 1");
  EXPECT_EQ(summary(scan_levels(folder / "b.tmx.bak", {})), "b.tmx=9 ");
}

TEST_F(Scan, AReloadTakesWhatChangedAndKeepsWhatBroke) {
  for (const char* name : {"changed.tmx", "cut.json", "deleted.tmx", "overridden.tmx"})
    write(name, floor(1));
  LevelScan scan = scan_levels(folder, {});
  write("changed.tmx", floor(2));
  write("cut.json", "");
  write("overridden.seamless.toml", "oops");
  std::filesystem::remove(folder / "deleted.tmx");
  write("new.tmx", floor(3));
  for (int reload = 0; reload < 2; ++reload) {
    scan = scan_levels(folder, {}, scan);
    EXPECT_EQ(summary(scan), "changed=2 cut=1 new=3 overridden=1 ");
    EXPECT_EQ(scan.errors.size(), 2U);
  }
}

TEST_F(Scan, FailsWhenNoLevelIsLeft) {
  EXPECT_THROW(scan_levels(folder, {}), LevelError);
  EXPECT_THROW(scan_levels(folder / "nowhere", {}), LevelError);
  write("a.tmx", "<map");
  EXPECT_THROW(scan_levels(folder, {}), LevelError);
}

}  // namespace
}  // namespace seamless::importer
