// The public client, backed by a race that release 0.1.0 recorded.
#include <cmath>

#include <gmock/gmock.h>

#include <seamless/client/internal/replay.hpp>

namespace seamless::client {
namespace {

class WatchedReplay : public testing::Test {
 protected:
  std::vector<Notice> show() {
    EXPECT_EQ(spectator.update(0), Status::playing);
    std::vector<Notice> told;
    while (auto notice = spectator.next_notice()) told.push_back(std::move(*notice));
    return told;
  }

  std::shared_ptr<Playhead> playhead = std::make_shared<Playhead>(
      protocol::Replay::load(SEAMLESS_SOURCE_DIR "/protocol/tests/replay/version1.replay"));
  Client spectator = watch_replay(playhead);
};

TEST_F(WatchedReplay, PlaysToItsResultAndPauses) {
  std::vector<std::string> told;
  playhead->speed = 2;
  int frames = 0;
  for (; !playhead->paused; ++frames) {
    playhead->advance(0.1);
    for (const Notice& notice : show()) {
      if (notice.kind == Notice::Kind::stage) told.push_back(notice.text);
      if (notice.kind == Notice::Kind::result) told.push_back(notice.result.summary);
    }
  }
  EXPECT_EQ(frames, 25);
  EXPECT_THAT(told, testing::ElementsAre("east", "east", "north", "player 1 wins in 2.32 s"));
  EXPECT_EQ(spectator.mode(), "race");
  EXPECT_EQ(spectator.level()->name, "north");
  EXPECT_EQ(spectator.player(), sim::no_body);
  EXPECT_FALSE(spectator.send("hello"));
}

TEST_F(WatchedReplay, TellsOnlyHowTheRoomStandsAfterASeek) {
  playhead->seek(1e9);
  show();
  playhead->seek(1.5);
  const std::vector<Notice> told = show();
  EXPECT_EQ(spectator.level()->name, "east");
  EXPECT_FALSE(spectator.bodies().empty());
  ASSERT_GT(told.size(), 1 + spectator.players().size());
  EXPECT_TRUE(told[0].kind == Notice::Kind::stage && told[0].new_match);
  std::size_t next = 1;
  for (const sim::Player& player : spectator.players()) EXPECT_EQ(told[next++].player, player);
  for (; next < told.size(); ++next) {
    EXPECT_EQ(told[next].kind, Notice::Kind::published);
    EXPECT_EQ(told[next].text, spectator.published(told[next].key));
  }

  playhead->seek(std::nan(""));
  EXPECT_EQ(playhead->position_s(), 0);
}

}  // namespace
}  // namespace seamless::client
