#include <filesystem>
#include <fstream>

#include <gtest/gtest.h>
#include <unistd.h>

#include <seamless/client/internal/faulty_link.hpp>
#include <seamless/client/internal/level_cache.hpp>
#include <seamless/client/internal/udp_socket.hpp>

#include "connection/input_sender.hpp"
#include "game/playground.hpp"

namespace seamless::client {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

TEST(FaultyLink, DelaysEachDirectionByHalfTheRoundTripAndDropsItsShare) {
  FaultyLink link({100ms, 10ms, 0.2}, 1);
  const protocol::Time start;
  for (DelayLine* line : {&link.up, &link.down}) {
    for (int i = 0; i < 2000; ++i) line->push(protocol::Bytes{1, 2, 3}, start);
    const auto arrived_by = [&](protocol::Duration elapsed) {
      int count = 0;
      for (protocol::Datagram datagram; line->pop(start + elapsed, datagram);) ++count;
      return count;
    };
    EXPECT_EQ(arrived_by(39ms), 0);
    EXPECT_NEAR(arrived_by(50ms), 800, 70);
    EXPECT_NEAR(arrived_by(60ms), 800, 70);
    EXPECT_EQ(line->next_arrival(), protocol::Time::max());
  }
}

TEST(Resolve, ReadsEachFormOfAddress) {
  EXPECT_EQ(to_string(resolve("127.0.0.1").at(0)), "127.0.0.1:7777");
  EXPECT_EQ(to_string(resolve("[::1]").at(0)), "[::1]:7777");
  EXPECT_EQ(to_string(resolve("[::1]:9").at(0)), "[::1]:9");
  EXPECT_EQ(to_string(resolve("localhost:9").at(0)), "127.0.0.1:9");
  for (const char* bad : {"", ":9", "localhost:", "localhost:0", "localhost:65536", "::1", "[]"}) {
    EXPECT_THROW(resolve(bad), std::invalid_argument) << bad;
  }
}

class CachedLevels : public testing::Test {
 protected:
  ~CachedLevels() override { fs::remove_all(folder); }

  const fs::path folder = testing::TempDir() + "seamless-cache-" + std::to_string(getpid());
  const sim::SharedLevel level = sim::compile_level(yard());
};

TEST_F(CachedLevels, AreSharedAndOutlastTheProcess) {
  LevelCache cache(level_folder(folder));
  EXPECT_EQ(cache.find(level->hash), nullptr);
  const sim::SharedLevel first = cache.add(level->bytes);
  EXPECT_EQ(cache.add(level->bytes), first);
  EXPECT_EQ(LevelCache(level_folder(folder)).find(level->hash)->level, level->level);
}

TEST_F(CachedLevels, AreNotTakenFromADamagedFile) {
  LevelCache(level_folder(folder)).add(level->bytes);
  const fs::path file = fs::directory_iterator(folder)->path();
  const protocol::Bytes another = sim::compile_level(obstacle_course())->bytes;
  std::ofstream(file) << std::string(another.begin(), another.end());
  EXPECT_EQ(LevelCache(level_folder(folder)).find(level->hash), nullptr);
  fs::resize_file(file, 20);
  EXPECT_EQ(LevelCache(level_folder(folder)).find(level->hash), nullptr);
}

TEST_F(CachedLevels, StayInMemoryIfTheFolderIsNoUse) {
  std::ofstream(folder) << "a file";
  LevelCache cache(level_folder(folder));
  cache.add(level->bytes);
  EXPECT_NE(cache.find(level->hash), nullptr);
}

TEST_F(CachedLevels, AreLimitedWithoutHarmToOtherFiles) {
  fs::create_directories(folder);
  std::ofstream(folder / "notes.txt") << "keep";
  LevelCache cache(level_folder(folder));
  for (std::size_t i = 0; i < max_levels_in_folder + 3; ++i) {
    sim::Level another = yard();
    another.name = std::to_string(i);
    cache.add(sim::compile_level(another)->bytes);
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), max_levels_in_folder + 1);
  EXPECT_TRUE(fs::exists(folder / "notes.txt"));
}

TEST(InputSender, CatchesUpInOneStepEvenAtATickThatNoDoubleHolds) {
  const protocol::Time start{std::chrono::hours(1)};
  const sim::Tick first = (sim::Tick{1} << 62U) + 300;
  InputSender sender(60, false, first, start, {});
  const protocol::Time later = start + std::chrono::seconds(1);
  EXPECT_EQ(sender.advance(later, {}), first + 60);
  EXPECT_EQ(sender.advance(later, {}), std::nullopt);
}

}  // namespace
}  // namespace seamless::client
