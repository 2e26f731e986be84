// Zips are tested through the server, in server/tests/program/uploads_test.py.
#include <seamless/importer/upload.hpp>

#include "scratch.hpp"

namespace seamless::importer {
namespace {

class Uploaded : public LevelFiles {
 protected:
  Uploaded() { std::filesystem::current_path(folder); }
  ~Uploaded() override { std::filesystem::current_path(start_); }

  static std::string refusal_of(std::string_view upload) {
    try {
      import_upload(upload, "map");
      return "it was accepted";
    } catch (const LevelError& error) {
      return error.what();
    }
  }

  const std::string ground = layer("ground", "0,0,0,0,1,1,1,1");

 private:
  std::filesystem::path start_ = std::filesystem::current_path();
};

TEST_F(Uploaded, IsTheLevelThatItsFileWouldBe) {
  const std::string map = drawn({" S G", "##-#"});
  EXPECT_EQ(import_upload(map, "map").compiled->hash, import(map).compiled->hash);
  EXPECT_EQ(import_upload(map, "an.id").compiled->level.name, "an.id");
}

TEST_F(Uploaded, CanReferToNoFileOnTheDisk) {
  write("t.tsx", tileset(""));
  write("o.tx", "<template><object width='10' height='10'/></template>");
  write("l.ldtkl", R"({"pxWid":16,"pxHei":16,"layerInstances":[{"__identifier":"ground",
    "__type":"IntGrid","__gridSize":16,"__cWid":1,"__cHei":1,"intGridCsv":[1]}]})");
  for (const std::string& way :
       {std::string(), folder.string() + "/", "../" + folder.filename().string() + "/"}) {
    for (const std::string& map :
         {tmx("<tileset firstgid='1' source='" + way + "t.tsx'/>" + ground),
          tmx(objects("ground", "<object template='" + way + "o.tx'/>")),
          R"({"defs":{},"levels":[{"identifier":"L","externalRelPath":")" + way + "l.ldtkl\"}]}"}) {
      EXPECT_NO_THROW(import(map)) << map;
      expect_in(refusal_of(map), "the file is not in the upload");
    }
  }
}

TEST_F(Uploaded, TakesNoOverrideOrProjectFromTheDisk) {
  const std::string map = tmx(tileset("") + ground);
  const ImportedLevel alone = import(map);
  set_override("[layers]\nground = 'ice'");
  write("broken.tiled-project", "{");
  ASSERT_NE(import(map).warnings, alone.warnings);
  EXPECT_EQ(import_upload(map, "map").compiled->hash, alone.compiled->hash);
  EXPECT_EQ(import_upload(map, "map").warnings, alone.warnings);
}

TEST_F(Uploaded, SendsClientsNowhereForAnImage) {
  for (const auto& [written, kept] :
       {std::pair("art/a.png", "art/a.png"), std::pair("../../a.png", "a.png"),
        std::pair("/home/me/a.png", "a.png"), std::pair("C:\\Art\\a.png", "a.png"),
        std::pair("https://example.com/a.png", "a.png"), std::pair("..", "")}) {
    const std::string image = fmt::format("<image source='{}' width='10' height='10'/>", written);
    const SharedLevel level = import_upload(tmx(tileset(image) + ground), "map").compiled;
    EXPECT_EQ(level->level.tilesets.at(0).image, kept);
  }
}

TEST_F(Uploaded, HasALimitOfSize) {
  std::string map = tmx(tileset("") + ground);
  map.resize(upload_limit::bytes, ' ');
  EXPECT_EQ(refusal_of(map), "it was accepted");
  expect_in(refusal_of(map + ' '), "the limit is 4 MiB");
}

}  // namespace
}  // namespace seamless::importer
