#include <csignal>
#include <mutex>
#include <thread>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "replay/recorded_match.hpp"
#include "replay/verify.hpp"

namespace seamless::server {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using protocol::Replay;
using protocol::ReplayEnding;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

template <typename Condition>
bool eventually(Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!condition() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(5ms);
  }
  return condition();
}

class RecorderTest : public testing::Test {
 protected:
  void SetUp() override {
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("test", log_));
    spdlog::set_level(spdlog::level::warn);
  }

  std::vector<std::string> warnings() const { return log_->last_formatted(); }

  /// Whether the only file can be read up to `tick` by now.
  bool written_up_to(sim::Tick tick) const {
    try {
      return Replay::load(folder.files().at(0)).last_tick() >= tick;
    } catch (const std::exception&) {
      return false;
    }
  }

  void expect_cut_short_but_sound(sim::Tick last_tick) const {
    const Replay replay = Replay::load(folder.files().at(0));
    EXPECT_EQ(replay.ending(), ReplayEnding::cut_short);
    EXPECT_EQ(replay.last_tick(), last_tick);
    EXPECT_FALSE(verify(replay, sim::built_in_modes()).has_value());
  }

  /// Opening a pipe that nobody reads blocks, as a write to a dead disk does.
  fs::path hang_the_disk(RecordedMatch& room) const {
    room.play(120);
    EXPECT_TRUE(eventually([&] { return written_up_to(120); }));
    fs::path file = folder.files().at(0);
    fs::remove(file);
    EXPECT_EQ(::mkfifo(file.c_str(), 0600), 0);
    return file;
  }

  /// As an earlier run of the server would have left it.
  fs::path old_replay(int day, std::uintmax_t bytes) const {
    fs::path file = folder.path / ("2020010" + std::to_string(day) + "T000000Z-" +
                                   std::string(16, '0') + ".replay");
    std::ofstream(file) << std::string(bytes, 'x');
    fs::last_write_time(file, fs::file_time_type::clock::now() - (10 - day) * 24h);
    return file;
  }

  TemporaryFolder folder;

 private:
  std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt> log_ =
      std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(100);
};

TEST_F(RecorderTest, ARoomsNameIsInTheFileAndNotInItsPath) {
  {
    Recorder recorder({.folder = folder.path});
    RecordedMatch(recorder, sandbox(), "../../escape").play(10);
  }
  ASSERT_THAT(folder.files(), SizeIs(1));
  const fs::path file = folder.files().front();
  EXPECT_THAT(file.filename(), testing::MatchesRegex(R"([0-9]{8}T[0-9]{6}Z-[0-9a-f]{16}\.replay)"));
  EXPECT_EQ(fs::status(file).permissions() & fs::perms::others_all, fs::perms::none);
  EXPECT_EQ(Replay::load(file).header().room, "../../escape");
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(RecorderTest, RefusesAFolderThatItCannotMake) {
  EXPECT_THAT([&] { Recorder({.folder = old_replay(1, 1) / "below"}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("cannot record to")));
}

TEST_F(RecorderTest, AKilledServerLosesUnderTwoSeconds) {
  const auto play_and_die = [&] {
    Recorder recorder({.folder = folder.path});
    RecordedMatch room(recorder, sandbox());
    room.play(700);
    eventually([&] { return written_up_to(600); });
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(play_and_die(), testing::KilledBySignal(SIGKILL), "");
  expect_cut_short_but_sound(600);
}

TEST_F(RecorderTest, AFullDiskStopsTheRecordingAndNotTheMatch) {
  rlimit usual{};
  ASSERT_EQ(::getrlimit(RLIMIT_FSIZE, &usual), 0);
  {
    Recorder recorder({.folder = folder.path});
    RecordedMatch room(recorder, sandbox());
    room.play(240);
    ASSERT_TRUE(eventually([&] { return written_up_to(240); }));
    // The next chunk is written in part, and then the write fails.
    const rlimit full{fs::file_size(folder.files().at(0)) + 100, usual.rlim_max};
    ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &full), 0);
    room.play(240);
    const bool warned = eventually([&] { return !warnings().empty(); });
    ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &usual), 0);
    EXPECT_TRUE(warned);
    EXPECT_EQ(recorder.failures(), 1U);
    room.play(240);
    EXPECT_EQ(room.match.world().tick(), 720);
  }
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("stopped recording room 'room', which plays on")));
  expect_cut_short_but_sound(240);
}

class SlowDisk : public RecorderTest, public testing::WithParamInterface<RecorderOptions> {};

TEST_P(SlowDisk, StopsTheRecordingAndNeitherTheMatchNorTheExit) {
  RecorderOptions options = GetParam();
  options.folder = folder.path;
  options.flush_timeout = 50ms;
  fs::path pipe;
  {
    Recorder recorder(options);
    RecordedMatch room(recorder, sandbox());
    pipe = hang_the_disk(room);
    EXPECT_TRUE(eventually([&] {
      room.play(120);
      return !warnings().empty();
    }));
  }
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("too slow"), HasSubstr("does not answer")));
  // Lets the writer go.
  ::close(::open(pipe.c_str(), O_RDONLY | O_NONBLOCK));
}

INSTANTIATE_TEST_SUITE_P(BehindInBytesOrInTime, SlowDisk,
                         testing::Values(RecorderOptions{.max_queued_bytes = 20'000},
                                         RecorderOptions{.max_delay = 50ms}));

TEST_F(RecorderTest, TheCapStopsNewRecordingsUntilThereIsRoomAndDeletesNothing) {
  const fs::path old = old_replay(1, 50'000);
  {
    Recorder recorder({.folder = folder.path, .max_bytes = 50'000, .recheck_interval = 0s});
    RecordedMatch(recorder, sandbox()).play(10);
    ASSERT_TRUE(eventually([&] { return !warnings().empty(); }));
    EXPECT_THAT(folder.files(), ElementsAre(old));
    EXPECT_EQ(recorder.failures(), 1U);
    fs::remove(old);
    RecordedMatch(recorder, sandbox()).play(10);
  }
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("reached the size cap")));
  EXPECT_TRUE(written_up_to(10));
}

TEST_F(RecorderTest, ARecordingUnderWayGoesOnPastTheCapButNotForEver) {
  {
    Recorder recorder({.folder = folder.path, .max_bytes = 20'000, .prune = true});
    RecordedMatch(recorder, sandbox()).play(6000);
  }
  ASSERT_THAT(folder.files(), SizeIs(1));
  EXPECT_THAT(fs::file_size(folder.files().front()),
              testing::AllOf(testing::Ge(40'000), testing::Lt(45'000)));
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("reached the size cap")));
}

TEST_F(RecorderTest, PruningDeletesTheOldestOfItsOwnFilesOnly) {
  const fs::path kept = folder.path / "final.replay";
  fs::rename(old_replay(1, 20'000), kept);
  old_replay(2, 20'000);
  const fs::path newer = old_replay(3, 20'000);
  const fs::path newest = old_replay(4, 20'000);
  {
    Recorder recorder({.folder = folder.path, .max_bytes = 50'000, .prune = true});
    RecordedMatch(recorder, sandbox()).play(10);
  }
  EXPECT_THAT(folder.files(), ElementsAre(newer, newest, testing::_, kept));
  EXPECT_THAT(warnings(), IsEmpty());
}

}  // namespace
}  // namespace seamless::server
