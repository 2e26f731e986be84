#include <gmock/gmock.h>

#include <seamless/lua/game.hpp>

#include "core/shard/log_allowance.hpp"
#include "testbed.hpp"

namespace seamless::testbed {
namespace {

using namespace std::chrono_literals;

/// It publishes `word`, and ends its match when it is sent anything.
server::SharedGame game_saying(const std::string& word, const std::string& name = "talk") {
  const std::string rules = "return { on_start = function(room) room:publish('word', '" + word +
                            "') end, on_message = function(room) room:finish() end }";
  return game_of(lua::with_scripts({.name = name}, {{"rules.lua", rules}}), flat());
}

std::vector<std::string> words_heard_by(const TestClient& client) {
  std::vector<std::string> words;
  for (const auto& state : client.received<sim::StatePublished>()) words.push_back(state.value);
  return words;
}

TEST(Games, RunSideBySideInRoomsOfTheirOwn) {
  Testbed bed({.other_games = {game_saying("hello")}}, flat());
  const auto welcome = [&](protocol::Join join) {
    return bed.join({std::move(join)}).received<protocol::Welcome>().at(0);
  };
  const protocol::Welcome talker = welcome({.game = "talk"});
  EXPECT_EQ(talker.mode, "talk");
  EXPECT_EQ(welcome({}).mode, "sandbox");
  EXPECT_EQ(welcome({.game = "talk"}).room, talker.room);
  EXPECT_EQ(welcome({.room = talker.room}).mode, "talk");
  EXPECT_EQ(welcome({.spectate = true, .game = "talk"}).room, talker.room);

  EXPECT_THAT(bed.join({{.game = "tlak"}}).connection.close_text(),
              testing::HasSubstr("It has: sandbox, talk"));
  EXPECT_EQ(bed.join({{.room = talker.room, .game = "sandbox"}}).connection.close_reason(),
            protocol::Reason::unknown_game);
}

TEST(Games, FinishTheirMatchesOnTheScriptsThatBeganThem) {
  Testbed bed({.other_games = {game_saying("old")}}, flat());
  TestClient& player = bed.join({{.game = "talk"}});
  bed.server().directory().renew_game(game_saying("new"), server::Renewal::new_matches);
  bed.run_for(1s);
  EXPECT_THAT(words_heard_by(player), testing::ElementsAre("old"));
  ASSERT_TRUE(player.connection.send_message("stop"));
  bed.run_for(1s);
  EXPECT_THAT(words_heard_by(player), testing::ElementsAre("old", "new"));
}

TEST(Games, RestartAtOnceWithTheirPlayersAndSpareOthers) {
  Testbed bed({.other_games = {game_saying("old"), game_saying("other", "other")}}, flat());
  TestClient& player = bed.join({{.game = "talk"}});
  TestClient& bystander = bed.join({{.game = "other"}});
  bed.server().directory().renew_game(game_saying("new"), server::Renewal::at_once);
  bed.run_for(100ms);
  EXPECT_THAT(words_heard_by(player), testing::ElementsAre("old", "new"));
  EXPECT_NE(player.snapshot.value().frame.find(0), nullptr);
  EXPECT_THAT(words_heard_by(bystander), testing::ElementsAre("other"));
}

TEST(Games, ThatRunAwayEndTheirOwnRoomAlone) {
  const sim::Mode runaway =
      lua::with_scripts({.name = "runaway"},
                        {{"rules.lua", "return { on_message = function() while true do end end }"}},
                        lua::offline_time_limit);
  Testbed bed({.mode = runaway}, flat(), 1);
  TestClient& culprit = bed.join({{.room = "one"}});
  TestClient& neighbour = bed.join({{.room = "two"}});
  ASSERT_TRUE(culprit.connection.send_message("go"));
  bed.run_for(1s);
  EXPECT_EQ(culprit.connection.close_reason(), protocol::Reason::rules_failed);
  EXPECT_TRUE(neighbour.is_playing());
  EXPECT_THAT(bed.server().directory().failures().at(0).detail,
              testing::HasSubstr("rules.lua:1: the script ran over"));
}

TEST(LogAllowance, LetsABurstThroughAndThenItsRate) {
  server::LogAllowance allowance(10);
  int taken = 0;
  for (protocol::Time now(1h); now <= protocol::Time(1h + 3s); now += 1ms)
    taken += allowance.take(now) ? 1 : 0;
  EXPECT_EQ(taken, 50 + 30);
}

}  // namespace
}  // namespace seamless::testbed
