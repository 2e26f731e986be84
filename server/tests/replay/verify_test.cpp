#include "replay/verify.hpp"

#include <gmock/gmock.h>

#include <seamless/protocol/replay/playback.hpp>
#include <seamless/protocol/replay/writer.hpp>

#include "replay/describe.hpp"
#include "replay/recorded_match.hpp"

namespace seamless::server {
namespace {

using protocol::Replay;
using protocol::ReplayError;
using testing::HasSubstr;
using testing::ThrowsMessage;

using Action = std::function<void(sim::Room&)>;

/// A studio's mode, which uses chance, accounts and messages, and does `action` in tick 150.
sim::Mode studio_mode(const Action& action = {}) {
  struct Studio : sim::Rules {
    explicit Studio(Action scripted) : action(std::move(scripted)) {}
    void on_message(sim::Room& room, sim::PlayerId sender, std::string_view message) override {
      room.push(sender, {0, static_cast<float>(room.random().between(0, 9))});
      room.send(sender, room.player(sender)->account + std::string(message));
    }
    void on_tick(sim::Room& room) override {
      if (room.tick() == 150 && action) action(room);
    }
    Action action;
  };
  return {.name = "studio", .make_rules = [=] { return std::make_unique<Studio>(action); }};
}

std::string outcome(const Replay& replay, const sim::Mode& mode) {
  const std::optional<Difference> difference = verify(replay, {&mode, 1});
  return difference ? std::to_string(difference->tick) + ": " + difference->what : "same";
}

TEST(Verify, AHundredRecordedRacesAllComeOutTheSame) {
  const TemporaryFolder folder;
  {
    Recorder recorder({.folder = folder.path});
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      RecordedMatch(recorder, short_race(seed)).play();
    }
  }
  ASSERT_EQ(folder.files().size(), 100);
  for (const auto& file : folder.files()) {
    const Replay replay = Replay::load(file);
    EXPECT_EQ(replay.ending(), protocol::ReplayEnding::complete);
    EXPECT_EQ(outcome(replay, sim::built_in_modes().at(1)), "same") << replay.header().seed;
  }
}

TEST(Verify, NamesTheFirstTickThatDiffers) {
  const Replay replay(record(in_mode(studio_mode()), 300));
  EXPECT_EQ(outcome(replay, studio_mode()), "same");
  EXPECT_EQ(outcome(replay, studio_mode([](sim::Room& room) {
                      room.push(0, {0.001F, 0});
                    })),
            "150: the world's state differs");
  EXPECT_THAT(outcome(replay, studio_mode([](sim::Room& room) { room.publish("a", "b"); })),
              testing::StartsWith("150: the events, messages"));
  EXPECT_THAT(outcome(replay, studio_mode([](sim::Room& room) { room.option("x"); })),
              testing::StartsWith("150: the rules fail: "));
  sim::Mode heavier = studio_mode();
  heavier.settings = {{"physics.gravity", "41"}};
  EXPECT_EQ(outcome(replay, heavier), "1: the settings differ");
}

TEST(Verify, NoticesFieldsThatAreNotTheWorlds) {
  sim::Mode mode = studio_mode();
  sim::Match match(in_mode(mode));
  match.step();
  const sim::CompiledLevel& level = *match.level();
  const auto replay_showing = [&](const sim::FieldTable& fields) {
    protocol::ChunkBuilder chunk;
    chunk.begin_stage({.level_name = level.level.name, .level_hash = level.hash});
    chunk.add(fields);
    chunk.end_tick(match.world().hash());
    protocol::ReplayEncoder encoder;
    protocol::Bytes file;
    encoder.append_header({.simulation_version = sim::simulation_version,
                           .mode = mode.name,
                           .mode_version = mode.version,
                           .level_hash = level.hash},
                          file);
    encoder.append_status(false, file);
    encoder.append_level(level, 3, file);
    encoder.append_chunk(chunk.take(), 4, file);
    return Replay(file);
  };
  sim::FieldTable fields;
  EXPECT_EQ(outcome(replay_showing(fields), mode), "same");
  fields.set({0, sim::slot::carried}, 99);
  EXPECT_EQ(outcome(replay_showing(fields), mode), "1: the fields or devices differ");
}

TEST(Verify, ReproducesAnExceptionInTheRules) {
  const sim::Mode broken = studio_mode([](sim::Room&) { throw std::runtime_error("oops"); });
  const Replay replay(record(in_mode(broken)));
  EXPECT_EQ(replay.failure(), "oops");
  EXPECT_THAT(describe(replay), HasSubstr("failure   oops"));
  EXPECT_EQ(outcome(replay, broken), "same");
  EXPECT_EQ(outcome(replay, studio_mode()), "150: the rules do not fail");
}

TEST(Verify, SaysWhenItCannotJudge) {
  const protocol::Bytes file = record(in_mode(studio_mode()), 10);
  const Replay replay(file);
  EXPECT_THAT([&] { verify(replay, sim::built_in_modes()); },
              ThrowsMessage<ReplayError>(HasSubstr("lacks its mode")));
  sim::Mode later = studio_mode();
  later.version = 2;
  EXPECT_THAT([&] { outcome(replay, later); },
              ThrowsMessage<ReplayError>(HasSubstr("another version of the mode studio (1;")));

  protocol::ReplayEncoder encoder;
  protocol::ReplayHeader header = replay.header();
  protocol::Bytes own_start;
  encoder.append_header(header, own_start);
  ++header.simulation_version;
  protocol::Bytes other;
  encoder.append_header(header, other);
  other.insert(other.end(), file.begin() + std::ssize(own_start), file.end());
  EXPECT_THAT([&] { outcome(Replay(other), studio_mode()); },
              ThrowsMessage<ReplayError>(HasSubstr("another simulation version")));
}

TEST(Playback, ShowsTheSnapshotsThatWereSentWhereverItSeeks) {
  const TemporaryFolder folder;
  std::vector<protocol::Frame> sent;
  {
    Recorder recorder({.folder = folder.path});
    RecordedMatch room(recorder, sandbox());
    room.play(1000);
    sent = room.frames;
  }
  const Replay replay = Replay::load(folder.files().at(0));
  protocol::Playback playback(replay);
  sim::Random random(1);
  for (int seek = 0; seek < 200; ++seek) {
    const double tick = random.between(2, 1000);
    playback.seek(tick, [](const protocol::Message&) {});
    const auto index = static_cast<std::size_t>(tick / 2);
    ASSERT_EQ(playback.before(), sent.at(index - 1)) << tick;
    ASSERT_EQ(playback.after(), sent.at(index)) << tick;
  }
}

TEST(Describe, KeepsAFilesTextFromDrivingTheTerminal) {
  EXPECT_EQ(printable("Zo\xC3\xAB \x1B[2J\n\xC2\x9B"), "Zo\xC3\xAB ?[2J???");
}

}  // namespace
}  // namespace seamless::server
