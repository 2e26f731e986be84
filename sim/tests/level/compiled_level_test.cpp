#include "sim/level/compiled_level.hpp"

#include <fstream>
#include <functional>
#include <limits>

#include <box2d/b2_polygon_shape.h>
#include <gmock/gmock.h>
#include <level_generated.h>

#include <seamless/sim/random.hpp>

#include "sim/level/encoding.hpp"
#include "sim/level/validate.hpp"

namespace seamless::sim {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

Level one_of_everything() {
  const Polygon box = Polygon::of({{1, 1}, {3, 2}});
  const Polygon ramp{{Vec2{4, 0}, {6, 0}, {6, 2}}, 3};
  return {.name = "Höhle <1>",
          .size = {20, 10},
          .terrain = {{box}, {ramp, Role::conveyor, -3}, {box, Role::bounce, 20}},
          .zones = {{Role::teleport, {ramp, box}, {9, 2}, "door"}, {Role::checkpoint, {box}}},
          .platforms = {{{box}, {{0, 0}, {4, 0}, {4, 3}}, 2, true, true}},
          .crates = {{{7, 7}, {1, 2}, 0.5F, 9}},
          .spawns = {{2, 2}},
          .decorations = {ramp},
          .settings = {{"player.height", "1"}}};
}

TEST(CompiledLevel, DecodesToTheSameLevelAndHash) {
  const SharedLevel sent = compile_level(one_of_everything());
  const SharedLevel received = decode_level(sent->bytes);
  EXPECT_TRUE(received->level == one_of_everything());
  EXPECT_EQ(received->hash, sent->hash);

  Level other = one_of_everything();
  other.spawns[0].x += 1;
  EXPECT_NE(compile_level(other)->hash, sent->hash);
}

TEST(CompiledLevel, StillReadsFormatVersion1) {
  std::ifstream file(SEAMLESS_SOURCE_DIR "/sim/fuzz/seeds/compiled_level/version1",
                     std::ios::binary);
  const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  EXPECT_TRUE(decode_level(bytes)->level == one_of_everything());
}

TEST(CompiledLevel, RefusesANewerFormatByItsVersion) {
  flatbuffers::FlatBufferBuilder builder;
  schema::FinishLevelBuffer(builder, schema::CreateLevel(builder, level_format_version + 1));
  try {
    decode_level({builder.GetBufferPointer(), builder.GetSize()});
    FAIL();
  } catch (const LevelError& error) {
    EXPECT_THAT(error.what(), testing::HasSubstr("format version 3"));
  }
}

TEST(CompiledLevel, RefusesBytesThatAreCutShort) {
  const std::vector<std::uint8_t> bytes = compile_level(one_of_everything())->bytes;
  for (std::size_t size = 0; size + 8 < bytes.size(); ++size) {
    EXPECT_THROW(decode_level({bytes.data(), size}), LevelError) << size;
  }
}

TEST(CompiledLevel, RefusesWhatBox2DWouldNotTake) {
  const std::vector<std::function<void(Level&)>> faults = {
      [](Level& level) { level.terrain[0].shape.count = 2; },
      [](Level& level) { level.terrain[0].shape.count = 9; },
      [](Level& level) { level.terrain[0].shape.points[1].x = not_a_number; },
      [](Level& level) {
        level.terrain[0].shape = Polygon::of({{0, 0}, {1, 0.002F}});
      },
      [](Level& level) {
        level.terrain[0].shape = Polygon::of({{0, 1}, {1, 0}});
      },
      [](Level& level) {
        level.terrain[0].shape = Polygon::of({{0, 0}, {1e6, 1}});
      },
      [](Level& level) {
        level.terrain[0].shape = {{Vec2{0, 10}, {-6, -8}, {9, 3}, {-9, 3}, {6, -8}}, 5};
      },
      [](Level& level) { level.terrain[0].role = Role::goal; },
      [](Level& level) { level.terrain[1].speed = INFINITY; },
      [](Level& level) { level.zones[0].shapes.clear(); },
      [](Level& level) { level.zones[0].target.y = not_a_number; },
      [](Level& level) { level.platforms[0].path.clear(); },
      [](Level& level) { level.platforms[0].speed = -1; },
      [](Level& level) { level.crates[0].size.x = 0; },
      [](Level& level) { level.crates.resize(max_bodies); },
      [](Level& level) { level.spawns.clear(); },
      [](Level& level) { level.size.x = 8001; },
      [](Level& level) { level.name = "\xC0\xAF"; },
  };
  for (std::size_t fault = 0; fault < faults.size(); ++fault) {
    Level level = one_of_everything();
    faults[fault](level);
    EXPECT_THROW(compile_level(level), LevelError) << fault;
  }
}

TEST(CompiledLevel, Box2DKeepsEveryVertexOfASoundPolygon) {
  Random random(1);
  int sound = 0;
  for (int trial = 0; trial < 50'000; ++trial) {
    const double far = std::pow(10, random.between(0, 4));
    const double long_side = std::pow(10, random.between(-2.5, 3.8));
    const double short_side = std::pow(10, random.between(-3, 0));
    const double turn = random.between(0, 7);
    Polygon polygon{.count = static_cast<std::uint8_t>(3 + random.below(6))};
    std::array<b2Vec2, Polygon::max_vertices> points{};
    for (int index = 0; index < polygon.count; ++index) {
      const double angle = (index + random.between(0, 1)) * 6.28 / polygon.count;
      const double x = long_side * std::cos(angle);
      const double y = short_side * std::sin(angle);
      points[index] = b2Vec2(far + x * std::cos(turn) - y * std::sin(turn),
                             far + x * std::sin(turn) + y * std::cos(turn));
      polygon.points[index] = {points[index].x, points[index].y};
    }
    if (!is_sound(polygon)) continue;
    ++sound;
    b2PolygonShape shape;
    shape.Set(points.data(), polygon.count);
    ASSERT_EQ(shape.m_count, polygon.count) << trial;
  }
  EXPECT_GT(sound, 10'000);
}

TEST(BoxIndex, FindsWhatALinearSearchFinds) {
  Random random(2);
  const auto any_box = [&random] {
    const auto side = [&random] { return static_cast<float>(std::pow(10, random.between(-3, 4))); };
    const Vec2 centre{static_cast<float>(random.below(500)), static_cast<float>(random.below(50))};
    return Box::around(centre, {side(), side()});
  };
  for (const int count : {0, 1, 8, 9, 64, 65, 1000}) {
    std::vector<Box> boxes;
    while (std::ssize(boxes) < count) boxes.push_back(any_box());
    const BoxIndex index(boxes);
    std::vector<std::uint32_t> found{7};
    for (int trial = 0; trial < 100; ++trial) {
      const Box area = trial > 0 ? any_box() : Box{{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
      std::vector<std::uint32_t> expected;
      for (std::uint32_t position = 0; position < boxes.size(); ++position) {
        if (boxes[position].overlaps(area)) expected.push_back(position);
      }
      index.query(area, found);
      ASSERT_EQ(found, expected);
    }
  }
}

TEST(Platform, GoesThereAndBackOrRoundItsLoop) {
  Platform platform{.path = {{0, 0}, {4, 0}, {4, 0}, {4, 3}}, .speed = 2};
  EXPECT_EQ(platform.offset_at(0, 60), (Vec2{0, 0}));
  EXPECT_EQ(platform.offset_at(7.5, 60), (Vec2{0.25F, 0}));
  EXPECT_EQ(platform.offset_at(210, 60), (Vec2{4, 3}));
  EXPECT_EQ(platform.offset_at(360, 60), (Vec2{2, 0}));
  EXPECT_EQ(platform.offset_at(-30, 60), (Vec2{1, 0}));
  platform.loops = true;
  EXPECT_EQ(platform.offset_at(285, 60), (Vec2{2, 1.5F}));
  EXPECT_EQ(platform.offset_at(360, 60), (Vec2{0, 0}));
}

TEST(Platform, IsAsExactAfterAgesAsAtTheStart) {
  // At 1 + 2^-23 m/s, it is back after exactly 8 * 60 * 2^23 ticks.
  const Platform platform{.path = {{0, 0}, {4, 0}}, .speed = 1 + 0x1p-23F};
  const double ages = 480 * 0x1p23 * 1'000'001;
  for (int tick = 1; tick < 500; tick += 7) {
    EXPECT_EQ(platform.offset_at(ages + tick, 60), platform.offset_at(tick, 60));
  }
}

}  // namespace
}  // namespace seamless::sim
