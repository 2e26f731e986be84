// Merging tiles changes how many pieces a level has, and nothing that a player could notice.
#include <array>
#include <set>

#include <seamless/sim/random.hpp>

#include "scratch.hpp"
#include "sim/world/world.hpp"

namespace seamless::importer {
namespace {

class Merging : public LevelFiles, public testing::WithParamInterface<int> {
 protected:
  static constexpr int tile_kinds = 5;
  static constexpr int columns = 14;
  static constexpr int rows = 8;

  /// Mostly on the cell's corners, where shapes are easiest to take for boxes.
  int coordinate() {
    return std::array{0, 0, 0, 10, 10, 10, 5, 3, -overhang, 10 + overhang}.at(random.below(10));
  }

  std::string any_shape() {
    const std::uint32_t form = random.below(6);
    if (form < 3) {
      const int top = coordinate() % 10;
      return fmt::format("<object y='{}' width='{}' height='{}'>{}</object>", top,
                         form == 0 ? 6 : 10, 10 - top, random.below(8) == 0 ? "<ellipse/>" : "");
    }
    std::vector<std::string> points(3 + random.below(2));
    for (std::string& point : points) point = fmt::format("{},{} ", coordinate(), coordinate());
    if (random.below(2) == 0) points.push_back(points.front());
    std::string list;
    for (const std::string& point : points) list += point;
    return fmt::format("<object><{} points='{}'/></object>", form == 3 ? "polygon" : "polyline",
                       list);
  }

  std::string any_map() {
    constexpr std::array roles{"solid", "solid", "one_way", "ice", "conveyor", "bounce"};
    std::string tiles;
    for (int id = 1; id <= tile_kinds; ++id) {
      std::string shapes;
      for (int count = std::array{0, 1, 1, 1, 2}.at(random.below(5)); count > 0; --count) {
        shapes += any_shape();
      }
      tiles += fmt::format("<tile id='{}' type='{}'>{}<objectgroup>{}</objectgroup></tile>", id,
                           roles.at(random.below(roles.size())),
                           properties({{"speed", std::to_string(3 + random.below(2))}}), shapes);
    }
    std::string csv;
    std::uint32_t cell = 0;
    for (int position = 0; position < columns * (rows - 1); ++position) {
      if (random.below(3) == 0) {
        const std::uint32_t flips = random.below(2) == 0 ? random.below(8) << 29U : 0;
        cell = random.below(2) == 0 ? 0 : (2 + random.below(tile_kinds)) | flips;
      }
      csv += std::to_string(position < 3 * columns ? 0 : cell) + ',';
    }
    for (int column = 0; column < columns; ++column) csv += "1,";
    return tmx(tileset(tiles) + layer("ground", csv) +
                   objects("things", "<object type='spawn' x='65' y='20'/>"),
               columns, rows);
  }

  /// Shapes reach up to `pixels` out of their cells.
  void draw(int pixels) {
    overhang = pixels;
    text = any_map();
    merged = import(text).compiled;
    apart = import(text, {"", {{"level.merge_tiles", "false"}}}).compiled;
  }

  Random random{static_cast<std::uint64_t>(GetParam())};
  int overhang = 0;
  std::string text;
  SharedLevel merged;
  SharedLevel apart;
};

std::set<std::pair<Role, float>> surfaces_at(const Level& level, Vec2 point) {
  std::set<std::pair<Role, float>> found;
  for (const Piece& piece : level.terrain) {
    if (covers(piece.shape, point)) found.emplace(piece.role, piece.speed);
  }
  return found;
}

TEST_P(Merging, KeepsEverySurfaceAndSpawn) {
  draw(2);
  SCOPED_TRACE(text);
  ASSERT_LT(merged->level.terrain.size(), apart->level.terrain.size());
  for (int sample = 0; sample < 400; ++sample) {
    const Vec2 point{static_cast<float>(random.between(0, columns)),
                     static_cast<float>(random.between(0, rows - 2))};
    ASSERT_EQ(surfaces_at(merged->level, point), surfaces_at(apart->level, point)) << point;
  }
  EXPECT_EQ(merged->level.spawns, apart->level.spawns);
}

TEST_P(Merging, KeepsTheWayThatAPlayerGoes) {
  draw(2);
  SCOPED_TRACE(text);
  World one(merged, {});
  World other(apart, {});
  for (World* world : {&one, &other}) world->add_player(0);
  Buttons held = 0;
  for (int tick = 0; tick < 180; ++tick) {
    if (tick % 20 == 0) {
      held = (random.below(2) == 0 ? button::left : button::right) |
             (random.below(3) == 0 ? button::jump : 0);
    }
    for (World* world : {&one, &other}) {
      world->set_buttons(0, held);
      world->step();
    }
    ASSERT_LT(length(one.find(0)->position - other.find(0)->position), 0.01F)
        << "tick " << tick << ": " << one.find(0)->position << " and " << other.find(0)->position;
  }
}

INSTANTIATE_TEST_SUITE_P(RandomTiles, Merging, testing::Range(0, 100));

}  // namespace
}  // namespace seamless::importer
