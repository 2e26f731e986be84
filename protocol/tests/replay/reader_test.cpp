// version1.replay was recorded by release 0.1.0. Every later release must open it: never replace
// it.
#include <fstream>

#include <gmock/gmock.h>

#include <seamless/protocol/replay/playback.hpp>
#include <seamless/protocol/versions.hpp>

namespace seamless::protocol {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* fixture = SEAMLESS_SOURCE_DIR "/protocol/tests/replay/version1.replay";

Bytes fixture_bytes() {
  std::ifstream stream(fixture, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

sim::Tick count_ticks(const Replay& replay) {
  sim::Tick ticks = 0;
  for (ReplayCursor cursor(replay); cursor.next() != nullptr;) ++ticks;
  return ticks;
}

TEST(ReplayVersion1, CanStillBeWatched) {
  const Replay replay = Replay::load(fixture);
  EXPECT_EQ(replay.header().release, "0.1.0");
  EXPECT_EQ(replay.header().mode, "race");
  EXPECT_EQ(replay.ending(), ReplayEnding::complete);
  EXPECT_EQ(replay.tick_rate(), 60);
  EXPECT_EQ(count_ticks(replay), 299);

  Playback playback(replay);
  std::vector<std::string> told;
  const auto listener = [&](const Message& message) {
    if (const auto* stage = std::get_if<Stage>(&message)) told.push_back(stage->level_name);
    if (const auto* result = std::get_if<sim::Result>(&message)) told.push_back(result->summary);
  };
  playback.seek(1e9, listener);
  EXPECT_THAT(told, ElementsAre("east", "east", "north", "player 1 wins in 2.32 s"));
  EXPECT_EQ(playback.level()->level.size, (sim::Vec2{18, 12}));

  told.clear();
  playback.seek(100.5, listener);
  EXPECT_THAT(told, ElementsAre("east", "east"));
  EXPECT_EQ(playback.level()->level.size, (sim::Vec2{16, 12}));
  EXPECT_EQ(playback.before().tick, 100);
  EXPECT_EQ(playback.after().tick, 102);
  EXPECT_EQ(version1.frames.checksum(playback.before()), 3305650186);
}

TEST(Playback, NeverOffersASnapshotOfAnotherStage) {
  const Replay replay = Replay::load(fixture);
  Playback playback(replay);
  sim::Tick stage_tick = 0;
  sim::Tick latest_shown = 0;
  for (sim::Tick tick = replay.first_tick(); tick <= replay.last_tick(); ++tick) {
    playback.seek(static_cast<double>(tick), [&](const Message& message) {
      if (std::holds_alternative<Stage>(message)) stage_tick = tick;
    });
    ASSERT_TRUE(tick != stage_tick || latest_shown < tick);
    ASSERT_GE(playback.before().tick, stage_tick);
    ASSERT_LE(playback.before().tick, playback.after().tick);
    latest_shown = playback.after().tick;
  }
}

TEST(Replay, OpensUpToWhereverTheFileWasCut) {
  const Bytes whole = fixture_bytes();
  sim::Tick ticks = 0;
  for (std::size_t size = 0; size < whole.size(); size += 23) {
    try {
      const Replay replay(Bytes(whole.data(), whole.data() + size));
      EXPECT_EQ(replay.ending(), ReplayEnding::cut_short);
      EXPECT_GE(count_ticks(replay), ticks);
      ticks = count_ticks(replay);
    } catch (const ReplayError&) {
      EXPECT_EQ(ticks, 0) << "at " << size << " bytes";
    }
  }
  EXPECT_GT(ticks, 100);
}

TEST(Replay, KeepsWhatComesBeforeDamage) {
  Bytes file = fixture_bytes();
  file[file.size() - 200] ^= 1U;
  const Replay replay(file);
  EXPECT_EQ(replay.ending(), ReplayEnding::damaged);
  EXPECT_GT(count_ticks(replay), 100);
  EXPECT_LT(replay.last_tick(), Replay::load(fixture).last_tick());
}

TEST(Replay, SaysWhyItRefusesAFile) {
  Bytes newer = fixture_bytes();
  newer[12] = 3;
  EXPECT_THAT([&] { Replay{newer}; }, ThrowsMessage<ReplayError>(HasSubstr("format version 3")));
  EXPECT_THAT([] { Replay::load(SEAMLESS_SOURCE_DIR "/LICENSE"); },
              ThrowsMessage<ReplayError>(HasSubstr("LICENSE: not a Seamless replay")));
  EXPECT_THAT([] { Replay::load(SEAMLESS_SOURCE_DIR "/absent"); },
              ThrowsMessage<ReplayError>(HasSubstr("No such file")));
}

}  // namespace
}  // namespace seamless::protocol
