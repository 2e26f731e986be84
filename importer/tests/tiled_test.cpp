#include <numbers>

#include <seamless/sim/random.hpp>

#include "scratch.hpp"

namespace seamless::importer {
namespace {

using Tiled = LevelFiles;

const Boxes step_on_floor = {{{1, 1}, {2, 2}}, {{0, 0}, {4, 1}}};
/// A right triangle in a tile's bottom-left corner, twice as wide as it is high.
const std::string wedge =
    "<objectgroup><object><polygon points='0,10 8,10 0,6'/></object></objectgroup>";

std::string solid_object(std::string_view object) { return tmx(objects("solid", object), 10, 10); }

TEST_F(Tiled, ReadsEveryEncodingInBothFormats) {
  const std::vector<std::pair<std::string, std::string>> forms = {
      {"", "AAAAAAEAAAAAAAAAAAAAAAEAAAABAAAAAQAAAAEAAAA="},
      {"zlib", "eJxjYGBgYGRAAEY0DAAAZAAG"},
      {"gzip", "H4sIAAAAAAACA2NgYGBgZEAARjQMALUSZFkgAAAA"},
      {"zstd", "KLUv/SAgAQEAAAAAAAEAAAAAAAAAAAAAAAEAAAABAAAAAQAAAAEAAAA="}};
  for (const auto& [compression, data] : forms) {
    const std::string xml =
        fmt::format("<layer><data encoding='base64' compression='{}'>\r\n {}\r\n</data></layer>",
                    compression, data);
    EXPECT_EQ(boxes_of(load(tmx(xml))), step_on_floor) << compression;
    const std::string json = fmt::format(
        R"({{"width":4,"height":2,"tilewidth":10,"tileheight":10,"layers":[
            {{"type":"tilelayer","encoding":"base64","compression":"{}","data":"{}"}}]}})",
        compression, data);
    EXPECT_EQ(boxes_of(load(json)), step_on_floor) << compression;
  }
  EXPECT_EQ(boxes_of(load(tmx(layer("a", "\r\n0,1,0,0,\r\n1,1,1,1.0\r\n")))), step_on_floor);
  const std::string elements = R"(<layer><data><tile/><tile gid="1"/><tile gid="0"/><tile/>
      <tile gid="1"/><tile gid="1"/><tile gid="1"/><tile gid="1"/></data></layer>)";
  EXPECT_EQ(boxes_of(load(tmx(elements))), step_on_floor);
}

TEST_F(Tiled, JoinsTheChunksOfAnInfiniteMapAndStartsAtItsContent) {
  const Level level = load(R"({"type":"map","infinite":true,"width":1,"height":1,"tilewidth":10,
      "tileheight":10,"layers":[{"type":"tilelayer","chunks":[
        {"x":0,"y":-17,"width":3,"height":2,"data":[0,0,0, 1,1,0]},
        {"x":-3,"y":-17,"width":3,"height":2,"data":[0,0,1, 0,1,1]}]}]})");
  EXPECT_EQ(level.size, (Vec2{4, 2}));
  EXPECT_EQ(boxes_of(level), step_on_floor);
}

TEST_F(Tiled, AddsUpTheOffsetsOfNestedGroups) {
  const Level level = load(tmx(R"(<group offsetx="10" offsety="-5"><group offsetx="5">
      <layer name="walls" offsety="10"><data encoding="csv">1,0,0,0,0,0,0,0</data></layer>
      <objectgroup name="ice" offsetx="5"><object y="10" width="10" height="5"/></objectgroup>
      </group></group>)"));
  EXPECT_EQ(boxes_of(level), (Boxes{{{1.5, 0.5}, {2.5, 1.5}}}));
  EXPECT_EQ(boxes_of(level, Role::ice), (Boxes{{{2, 1}, {3, 1.5}}}));
}

TEST_F(Tiled, FlipsATilesShapesByAllFourFlags) {
  // Where the right angle and the end of the long leg come to lie, by the top three bits.
  const std::vector<std::pair<Vec2, Vec2>> corners = {
      {{0, 0}, {0.8F, 0}}, {{1, 1}, {1, 0.2F}}, {{0, 1}, {0.8F, 1}}, {{1, 0}, {1, 0.8F}},
      {{1, 0}, {0.2F, 0}}, {{0, 1}, {0, 0.2F}}, {{1, 1}, {0.2F, 1}}, {{0, 0}, {0, 0.8F}}};
  const std::string tiles = tileset("<tile id='0'>" + wedge + "</tile>");
  for (std::uint32_t flags = 0; flags < 16; ++flags) {
    const Level level = load(tmx(tiles + layer("ground", std::to_string(flags << 28U | 1U)), 1, 1));
    const std::span<const Vec2> points = level.terrain.at(0).shape.vertices();
    EXPECT_EQ(std::count(points.begin(), points.end(), corners[flags / 2].first), 1) << flags;
    EXPECT_EQ(std::count(points.begin(), points.end(), corners[flags / 2].second), 1) << flags;
  }
}

TEST_F(Tiled, DrawsAnOversizedTileOfACollectionUpAndRightFromItsCell) {
  const std::string tiles = R"(<tile id="0"><image width="10" height="10"/></tile>
                               <tile id="7"><image width="30" height="20"/></tile>)";
  const auto placed = [&](const std::string& set, const std::string& id) {
    return boxes_of(load(tmx(set + layer("ground", "0,0,0,0,0," + id + ",0,0"))));
  };
  EXPECT_EQ(placed(tileset(tiles), "8"), (Boxes{{{1, 0}, {4, 2}}}));
  EXPECT_EQ(placed(tileset(tiles), std::to_string(0x20000008)), (Boxes{{{1, 0}, {3, 3}}}));
  EXPECT_EQ(placed(tileset(tiles + "<tileoffset x='5' y='-10'/>"), "1"),
            (Boxes{{{1.5, 1}, {2.5, 2}}}));
  EXPECT_EQ(placed(tileset(tiles, "tilerendersize='grid'"), "8"), (Boxes{{{1, 0}, {2, 1}}}));
  expect_in(import(tmx(tileset(tiles) + layer("ground", "1,1,1,1,1,4,1,1"))).warnings.at(0),
            "no tileset has tile 4");
}

TEST_F(Tiled, TurnsObjectsAboutTheirAnchors) {
  const auto placed = [&](const std::string& attributes, const std::string& set = "") {
    const std::string object = "<object x='50' y='50' width='20' height='10' " + attributes + "/>";
    return boxes_of(load(tmx(tileset("", set) + objects("solid", object), 10, 10)));
  };
  EXPECT_EQ(placed(""), (Boxes{{{5, 4}, {7, 5}}}));
  EXPECT_EQ(placed("rotation='90'"), (Boxes{{{4, 3}, {5, 5}}}));
  EXPECT_EQ(placed("gid='1'"), (Boxes{{{5, 5}, {7, 6}}}));
  EXPECT_EQ(placed("gid='1' rotation='90'"), (Boxes{{{5, 3}, {6, 5}}}));
  EXPECT_EQ(placed("gid='1'", "objectalignment='center'"), (Boxes{{{4, 4.5}, {6, 5.5}}}));
  EXPECT_EQ(placed("gid='1'", "objectalignment='topright'"), (Boxes{{{3, 4}, {5, 5}}}));
  EXPECT_EQ(placed("gid='1'", "fillmode='preserve-aspect-fit'"), (Boxes{{{5.5, 5}, {6.5, 6}}}));
}

TEST_F(Tiled, FillsEllipsesAndCapsules) {
  const std::string start = "<object x='10' y='10' width='60' height='20'>";
  const Level ellipse = load(solid_object(start + "<ellipse/></object>"));
  EXPECT_NEAR(area_of(ellipse), 3 * std::numbers::pi, 0.12);
  EXPECT_EQ(bounds(shapes_of(ellipse, Role::solid)), (Box{{1, 7}, {7, 9}}));
  EXPECT_NEAR(area_of(load(solid_object(start + "<capsule/></object>"))), 8 + std::numbers::pi,
              0.04);
}

TEST_F(Tiled, MakesThinSolidsOfLinesAndOfFlatShapes) {
  for (const std::string flat :
       {"width='40'>", "width='40'><ellipse/>", "><polyline points='40,0 0,0'/>",
        "><polygon points='20,0 0,0 40,0'/>"}) {
    const Level level = load(solid_object("<object x='10' y='50' " + flat + "</object>"));
    EXPECT_EQ(boxes_of(level), (Boxes{{{1, 4.9F}, {5, 5}}})) << flat;
  }
  EXPECT_EQ(boxes_of(load(solid_object("<object x='10' y='50' height='30'/>"))),
            (Boxes{{{0.95F, 2}, {1.05F, 5}}}));
}

bool is_inside(std::span<const Vec2> outline, Vec2 point) {
  bool inside = false;
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    const bool spans = (from.y > point.y) != (to.y > point.y);
    if (spans && (cross(to - from, point - from) > 0) == (to.y > from.y)) inside = !inside;
    from = to;
  }
  return inside;
}

TEST_F(Tiled, SplitsAnyPolygonIntoPiecesThatCoverJustItsInside) {
  Random random(3);
  const auto coordinate = [&random] { return static_cast<float>(random.between(0, 10)); };
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<Vec2> points(3 + random.below(20));
    std::string text;
    for (Vec2& point : points) {
      // On a coarse grid, edges often cross, touch and overlap.
      point = {std::round(coordinate()), std::round(coordinate())};
      text += fmt::format("{},{} ", 10 * point.x, 100 - 10 * point.y);
    }
    const Level level = load(solid_object("<object><polygon points='" + text + "'/></object>"));
    int wrong = 0;
    for (int sample = 0; sample < 200; ++sample) {
      const Vec2 probe{coordinate(), coordinate()};
      const auto pieces =
          std::count_if(level.terrain.begin(), level.terrain.end(),
                        [&](const Piece& piece) { return covers(piece.shape, probe); });
      if (pieces != (is_inside(points, probe) ? 1 : 0)) ++wrong;
    }
    // Slivers under 5 mm wide are dropped.
    EXPECT_LE(wrong, 2) << text;
  }
}

TEST_F(Tiled, FollowsTemplatesWithTheirOwnTileNumbersThroughWindowsPaths) {
  write("sets/Things.tsx", "<tileset tilewidth='10' tileheight='10'><tile id='2' class='ice'>" +
                               wedge + "</tile></tileset>");
  write("parts/ramp.tj", R"({"tileset":{"firstgid":40,"source":"..\\sets\\things.TSX"},
                             "object":{"gid":42,"width":20,"height":10}})");
  const Level level = load(tmx(objects("things", R"(
      <object template="parts\ramp.tj" y="20"/>
      <object template="parts/ramp.tj" x="20" y="20" type="solid" height="20"/>)")));
  EXPECT_EQ(boxes_of(level, Role::ice), (Boxes{{{0, 0}, {1.6F, 0.4F}}}));
  EXPECT_EQ(boxes_of(level), (Boxes{{{2, 0}, {3.6F, 0.8F}}}));
}

TEST_F(Tiled, AnObjectsPropertyBeatsItsTemplates) {
  write("belt.tx", "<template><object type='conveyor' width='10' height='10'>" +
                       properties({{"speed", "2"}}) + "</object></template>");
  const Level level =
      load(tmx(objects("a", "<object template='belt.tx'/><object template='belt.tx'>" +
                                properties({{"Speed", "-7"}}) + "</object>")));
  EXPECT_EQ(level.terrain.at(0).speed, 2);
  EXPECT_EQ(level.terrain.at(1).speed, -7);
}

TEST_F(Tiled, ReadsTheJsonOfOldVersions) {
  const Level level = load(R"({"version":1,"width":4,"height":1,"tilewidth":10,"tileheight":10,
      "tilesets":[{"firstgid":1,"tilewidth":10,"tileheight":10,"tiles":{"2":{"type":"ladder"}},
                   "tileproperties":{"0":{"collides":"True"},"1":{"collides":"false"}}}],
      "layers":[{"type":"tilelayer","name":"a","data":[1,2,3,4]},
                {"type":"objectgroup","name":"b","properties":{"role":"ice"},
                 "objects":[{"x":30,"y":0,"width":10,"height":10}]}]})");
  EXPECT_EQ(boxes_of(level), (Boxes{{{0, 0}, {1, 1}}}));
  EXPECT_EQ(role_at(level, {2.5, 0.5}), Role::ladder);
  EXPECT_EQ(role_at(level, {3.5, 0.5}), Role::ice);
}

TEST_F(Tiled, IsNotTroubledByByteOrderMarksOrForeignNames) {
  const std::string text = tmx(tileset("") + layer("地面 GROUND", "0,1,0,0,1,1,1,1"));
  const ImportedLevel imported = import_level(write("Höhle.TMX", "\xEF\xBB\xBF" + text));
  EXPECT_EQ(imported.compiled->level.name, "Höhle");
  EXPECT_EQ(imported.layers.at(0).name, "地面 GROUND");
  EXPECT_EQ(boxes_of(imported.compiled->level), step_on_floor);

  std::string utf16 = "\xFF\xFE";
  for (const char letter : tmx(layer("a", "0,1,0,0,1,1,1,1"))) utf16 += {letter, '\0'};
  EXPECT_EQ(boxes_of(load(utf16)), step_on_floor);
}

}  // namespace
}  // namespace seamless::importer
