// Getting a large level: how long it takes, what a race does meanwhile, and what is refused.

#include <iostream>

#include <gtest/gtest.h>

#include <seamless/sim/race.hpp>

#include "connection/level_download.hpp"
#include "game/test_player.hpp"
#include "sim/level/compression.hpp"

namespace seamless::client {
namespace {

using namespace std::chrono_literals;
using testbed::Testbed;

/// A tile map as the importer leaves it: ledges in merged runs, and scenery in single tiles. Both
/// lie at random, which compresses worse than what a designer draws.
sim::SharedLevel make_large_level() {
  sim::Level level = testbed::flat_level("large", 1500);
  level.size.y = 228;
  level.zones.push_back({sim::Role::goal, {sim::Polygon::of({{140, 1}, {142, 5}})}, {141, 1}});
  sim::Random random(1);
  const auto tiles = [](int x, int y, int width) {
    const sim::Vec2 corner{static_cast<float>(x), static_cast<float>(y)};
    return sim::Polygon::of({corner, corner + sim::Vec2{static_cast<float>(width), 1}});
  };
  for (int y = 8; y < 226; ++y) {
    for (int x = 2; x < 1485; x += 1 + static_cast<int>(random.below(7))) {
      const bool is_ledge = random.chance(0.3);
      const int width = is_ledge ? 1 + static_cast<int>(random.below(9)) : 1;
      if (is_ledge) {
        level.terrain.push_back({tiles(x, y, width)});
      } else {
        level.decorations.push_back(tiles(x, y, width));
      }
      x += width;
    }
  }
  return sim::compile_level(std::move(level));
}

const sim::SharedLevel& large_level() {
  static const sim::SharedLevel level = make_large_level();
  return level;
}

/// From the request to the last byte.
double seconds_to_download(Testbed& bed, testbed::TestClient& client) {
  const protocol::Time start = bed.now();
  client.connection.request_level();
  EXPECT_TRUE(bed.run_until([&] { return client.connection.level_progress() == 1; }, 60s));
  EXPECT_TRUE(client.connection.take_level() == large_level()->bytes);
  return protocol::to_seconds(bed.now() - start);
}

TEST(Download, Of880KiBTakesUnderTwoSecondsAt100MsAnd5PercentLoss) {
  ASSERT_GE(large_level()->bytes.size(), 880U << 10U);
  std::vector<float> seconds;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    Testbed bed({}, {large_level()}, 1, seed);
    auto& client = bed.join({}, {.delay = 45ms, .jitter = 10ms, .loss = 0.05});
    seconds.push_back(static_cast<float>(seconds_to_download(bed, client)));
  }
  std::cout << large_level()->bytes.size() << " bytes, " << large_level()->compressed.size()
            << " compressed: median " << quantile(seconds, 0.5) << " s, worst "
            << quantile(seconds, 1) << " s\n";
  EXPECT_LT(quantile(seconds, 1), 2);
}

TEST(Download, FillsAThinLinkWithoutFloodingIt) {
  for (const double bytes_per_s : {20'000, 60'000}) {
    Testbed bed({}, {large_level()});
    auto& client = bed.join({}, {.delay = 50ms, .bytes_per_s = bytes_per_s});
    double sent_bytes = 0;
    bed.on_server_send = [&](auto&, protocol::ByteView datagram) { sent_bytes += datagram.size(); };
    const auto needed_bytes = static_cast<double>(large_level()->compressed.size());
    EXPECT_LT(seconds_to_download(bed, client), 1.5 * needed_bytes / bytes_per_s);
    EXPECT_LT(sent_bytes, 1.5 * needed_bytes);
  }
}

TEST(Download, HoldsARaceUntilTheSlowestHasTheLevel) {
  Testbed bed({.mode = sim::built_in_modes().at(1),
               .settings = {{"race.lobby_time", "0.5"}, {"race.countdown_time", "0"}}},
              {large_level()});
  TestPlayer quick(bed, {});
  TestPlayer slow(bed, {.delay = 50ms, .bytes_per_s = 60'000});
  sim::RaceState race;
  const protocol::Time start = bed.now();
  ASSERT_TRUE(bed.run_until([&] {
    race.read("race", quick.game.room().value_of("race"));
    return race.phase == sim::RacePhase::running;
  }));
  EXPECT_TRUE(slow.game.ready());
  EXPECT_GT(bed.now() - start, 3s);
  EXPECT_LT(bed.now() - start, 12s) << "it waited for the player, and not for the limit";
}

TEST(Download, TakesALevelThatIsNotCompressed) {
  const protocol::Bytes level(1000, 7);
  LevelDownload download({.level_hash = sim::hash_level(level), .level_bytes = 1000});
  ASSERT_TRUE(download.add({protocol::Bytes(400, 7)}));
  EXPECT_EQ(download.progress(), 0.4);
  EXPECT_FALSE(download.take());
  ASSERT_TRUE(download.add({protocol::Bytes(600, 7)}));
  EXPECT_EQ(download.take(), level);
}

TEST(Download, InflatesToTheAnnouncedLevelOrNotAtAll) {
  const protocol::Bytes level(1000, 7);
  const protocol::Stage stage{.level_hash = sim::hash_level(level), .level_bytes = 1000};
  const auto takes = [&](const protocol::Bytes& frame) {
    return LevelDownload(stage).add({frame, static_cast<std::uint32_t>(frame.size())});
  };
  EXPECT_TRUE(takes(sim::compress_level(level)));
  EXPECT_FALSE(takes(sim::compress_level(protocol::Bytes(1000, 8))));
  EXPECT_FALSE(takes(sim::compress_level(protocol::Bytes(999, 7))));
  EXPECT_FALSE(takes(sim::compress_level(protocol::Bytes(4'000'000, 7))));
  EXPECT_FALSE(takes(protocol::Bytes(20, 7)));
  EXPECT_FALSE(LevelDownload(stage).add({{1}, 1001})) << "larger than the level itself";
  EXPECT_FALSE(sim::decompress_level({}, std::size_t{1} << 40U));

  LevelDownload changing(stage);
  ASSERT_TRUE(changing.add({protocol::Bytes(50), 100}));
  EXPECT_FALSE(changing.add({{1}, 20}));
}

}  // namespace
}  // namespace seamless::client
