#include <cmath>
#include <functional>
#include <stdexcept>

#include <gmock/gmock.h>

#include "rules/arena.hpp"

namespace seamless::sim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::ThrowsMessage;

using Action = std::function<void(Room&)>;

/// A match whose rules note what they are told, and do in `on_tick` what the test asks.
class Scripted {
 public:
  explicit Scripted(Playlist levels = {track("a")}, SettingChanges settings = {})
      : match(define({.name = "test",
                      .make_rules = [this] { return std::make_unique<Noting>(*this); },
                      .options = {{.name = "lives", .default_value = 3, .max = 9, .whole = true}},
                      .required_zones = {Role::goal}},
                     std::move(levels), std::move(settings))) {}

  void step(Action action = {}) {
    told.clear();
    action_ = std::move(action);
    match.step();
  }
  void step_with_players(int count, Action action = {}) {
    for (int id = 0; id < count; ++id) match.join(player_numbered(id));
    step(std::move(action));
  }

  std::vector<std::string> told;
  Match match;

 private:
  struct Noting : Rules {
    explicit Noting(Scripted& owner) : test(owner) {}
    void note(std::string text) const { test.told.push_back(std::move(text)); }

    void on_start(Room& /*room*/) override { note("start"); }
    void on_join(Room& room, const Player& player) override {
      note("join " + player.name);
      room.spawn(player.id);
    }
    void on_leave(Room& room, const Player& player) override {
      note("leave " + player.name + (room.player(player.id) || room.body(player.id) ? "?" : ""));
    }
    void on_message(Room& /*room*/, PlayerId sender, std::string_view message) override {
      note(std::to_string(sender) + ": " + std::string(message));
    }
    void on_event(Room& /*room*/, const Event& event) override {
      note(std::string(name(event.type)));
    }
    void on_touch(Room& /*room*/, PlayerId one, PlayerId other) override {
      note("touch " + std::to_string(one + other));
    }
    void on_tick(Room& room) override {
      if (test.action_) test.action_(room);
    }
    Scripted& test;
  };

  Action action_;
};

TEST(Match, TellsTheRulesOfCallsInTheirOrderInTheNextStep) {
  Scripted test;
  test.match.join(player_numbered(3));
  test.match.deliver(3, "hello");
  test.match.leave(3);
  test.match.deliver(3, "from nobody");
  test.match.join({3, "next"});
  EXPECT_THAT(test.told, IsEmpty());
  test.step();
  EXPECT_THAT(test.told, ElementsAre("start", "join p3", "3: hello", "leave p3", "join next"));
  EXPECT_EQ(test.match.world().tick(), 1001);
  EXPECT_THAT(news_of<PlayerJoined>(test.match), SizeIs(2));
  EXPECT_THAT(news_of<PlayerLeft>(test.match), SizeIs(1));
}

TEST(Match, TellsTheRulesOfTriggersMovesAndTouchesButClientsOnlyOfTriggers) {
  Scripted test;
  test.match.join(player_numbered(1));
  test.match.join(player_numbered(4));
  for (int tick = 0; tick < 10; ++tick) test.step();
  test.match.set_buttons(1, button::jump);
  test.step();
  EXPECT_THAT(test.told, ElementsAre("jump"));
  EXPECT_THAT(test.match.news(), IsEmpty());

  test.step([](Room& room) {
    room.teleport(1, {50, 5});
    room.teleport(4, {50, 5});
  });
  test.step();
  EXPECT_THAT(test.told, testing::UnorderedElementsAre("finish", "finish", "touch 5"));
  EXPECT_THAT(news_of<Event>(test.match), SizeIs(2));
}

TEST(Match, ASeatsNextHolderInheritsNothing) {
  Scripted test;
  test.match.set_buttons(0, button::right);
  test.step_with_players(1, [](Room& room) { room.set_player_settings(0, {.run_speed = 2}); });
  EXPECT_THAT(test.match.recap(0), SizeIs(2));
  test.match.leave(0);
  test.match.join({0, "next"});
  EXPECT_THAT(test.match.recap(0), SizeIs(1));
  test.step([](Room& room) {
    EXPECT_EQ(room.buttons(0), 0);
    EXPECT_EQ(room.player_settings(0), room.settings().player);
  });
}

TEST(Room, SpawnsMovesFreezesAndRemovesBodies) {
  Scripted test;
  BodyId crate = no_body;
  test.step_with_players(2, [&](Room& room) {
    crate = room.spawn_crate({.position = {40, 10}, .tag = 9}).value_or(no_body);
    room.push(crate, {6, 0});
    room.teleport(0, {70, 10});
    room.set_frozen(0, true);
    room.remove(1);
    room.spawn(5);
  });
  for (int tick = 0; tick < 10; ++tick) test.step();
  const World& world = test.match.world();
  ASSERT_THAT(world.bodies(), SizeIs(2));
  EXPECT_EQ(world.find(0)->position, (Vec2{70, 10}));
  EXPECT_NEAR(world.find(crate)->position.x, 41, 0.05);
  EXPECT_EQ(world.find(crate)->tag, 9);
}

TEST(Room, APlayersOwnSettingsOutliveItsBodyAndReachOnlyItsClient) {
  Scripted test;
  test.step_with_players(2, [](Room& room) {
    room.set_player_settings(1, {.run_speed = 2});
    room.remove(1);
    room.spawn(1);
  });
  EXPECT_THAT(news_of<PlayerTuned>(test.match, 1), SizeIs(1));
  EXPECT_THAT(news_of<PlayerTuned>(test.match), IsEmpty());
  test.match.set_buttons(0, button::right);
  test.match.set_buttons(1, button::right);
  for (int tick = 0; tick < 30; ++tick) test.step();
  EXPECT_NEAR(test.match.world().find(0)->velocity.x, 10, 0.01);
  EXPECT_NEAR(test.match.world().find(1)->velocity.x, 2, 0.01);
}

TEST(Room, SendsMessagesAndKeepsPublishedStateForLateJoiners) {
  Scripted test;
  test.step_with_players(1, [](Room& room) {
    room.send(0, "private");
    room.send(9, "to nobody");
    room.broadcast("public");
    room.publish("score", "1");
    room.publish("score", "1");
    room.publish("gone", "soon");
    room.publish("gone", "");
    room.publish("never", "");
  });
  EXPECT_THAT(news_of<GameMessage>(test.match, 0), ElementsAre(GameMessage{"private"}));
  EXPECT_THAT(news_of<GameMessage>(test.match, 9), IsEmpty());
  EXPECT_THAT(news_of<GameMessage>(test.match), ElementsAre(GameMessage{"public"}));
  EXPECT_THAT(news_of<StatePublished>(test.match), SizeIs(3));
  EXPECT_EQ(test.match.recap(1), (std::vector<NewsItem>{PlayerJoined{player_numbered(0)},
                                                        StatePublished{"score", "1"}}));
}

TEST(Room, ReplacingPublishedStateDoesNotCountAgainstItsLimit) {
  Scripted test;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    test.step([&](Room& room) { room.publish("map", std::string(max_message_bytes, letter)); });
  }
  EXPECT_EQ(test.match.failure(), std::nullopt);
}

TEST(Room, GoesRoundTheLevelsThatSuitTheModeAndKeepsItsRates) {
  const SettingChanges own{{"tick_rate", "30"}, {"physics.gravity", "9"}, {"player.width", "2"}};
  Scripted test({track("a"), track("b", {}), track("c", {Role::goal}, own)},
                {{"player.width", "0.5"}});
  test.step_with_players(1, [](Room& room) {
    room.set_player_settings(0, {.run_speed = 2});
    room.start_next_level();
  });
  EXPECT_EQ(test.match.level()->level.name, "c");
  EXPECT_EQ(test.match.stage(), 1);
  EXPECT_THAT(news_of<PlayerTuned>(test.match, 0), IsEmpty());
  const World& world = test.match.world();
  EXPECT_THAT(world.bodies(), IsEmpty());
  EXPECT_EQ(world.tick(), 1001);
  EXPECT_EQ(world.settings().tick_rate, 60);
  EXPECT_EQ(world.settings().physics.gravity, 9);
  EXPECT_EQ(world.settings().player.width, 0.5F);
  EXPECT_EQ(level_after(test.match.definition().mode, *test.match.definition().playlist,
                        test.match.level()->level)
                ->level.name,
            "a");
}

TEST(Room, DrawsChanceFromTheSeed) {
  Scripted test;
  std::uint64_t drawn = 0;
  test.step([&](Room& room) { drawn = room.random().next(); });
  EXPECT_EQ(drawn, Random(test.match.definition().seed).next());
}

TEST(Match, EndsWithTheResultAsItsLastNews) {
  Scripted test;
  const Result result{"done", {{player_numbered(0), 1, 2.5, ""}}};
  test.step_with_players(1, [&](Room& room) {
    room.end(result);
    room.end({"second thoughts"});
    room.broadcast("bye");
  });
  EXPECT_EQ(test.match.result(), result);
  EXPECT_EQ(test.match.news().back().item, NewsItem(result));
  test.step([](Room& /*room*/) { ADD_FAILURE() << "called after the end"; });
  EXPECT_THAT(test.match.news(), IsEmpty());
}

Action times(int count, const std::function<void(Room&, int)>& action) {
  return [=](Room& room) {
    for (int index = 0; index < count; ++index) action(room, index);
  };
}

TEST(Match, MisuseOrAnExceptionBecomesItsFailure) {
  const std::string large(max_message_bytes, 'x');
  const std::vector<std::pair<std::string, Action>> cases{
      {"out of ideas", [](Room&) { throw std::runtime_error("out of ideas"); }},
      {"not a std::exception", [](Room&) { throw 1; }},
      {"bytes in a message", [&](Room& room) { room.send(0, large + "x"); }},
      {"bytes in a message", [&](Room& room) { room.broadcast(large + "x"); }},
      {"sent in one tick", times(100'000, [](Room& room, int) { room.broadcast(""); })},
      {"published key", [&](Room& room) { room.publish(large, "x"); }},
      {"published value", [&](Room& room) { room.publish("x", large + "x"); }},
      {"published state", times(4, [&](Room& r, int n) { r.publish(std::to_string(n), large); })},
      {"published keys", times(513, [](Room& r, int n) { r.publish(std::to_string(n), "x"); })},
      {"two levels", times(2, [](Room& room, int) { room.restart_level(); })},
      {"no option 'life'", [](Room& room) { room.option("life"); }},
      {"length of time", [](Room& room) { room.ticks_in(-1); }},
      {"player.run_speed", [](Room& room) { room.set_player_settings(0, {.run_speed = NAN}); }},
      {"summary", [&](Room& room) { room.end({large}); }},
      {"standings",
       [](Room& room) {
         room.end({"", std::vector<Standing>(129)});
       }},
      {"not finite",
       [](Room& room) {
         room.end({"", {{.score = NAN}}});
       }},
      {"",
       [](Room& room) {
         room.teleport(0, {NAN, 0});
       }},
      {"",
       [](Room& room) {
         room.push(0, {INFINITY, 0});
       }},
      {"",
       [](Room& room) {
         room.spawn_crate({.size = {0, 0}});
       }},
  };
  const SharedLevel level = track("a");
  for (const auto& [reason, misuse] : cases) {
    Scripted test({level});
    test.step_with_players(1, misuse);
    EXPECT_THAT(test.match.failure(), testing::Optional(HasSubstr(reason)));
    EXPECT_THAT(test.match.news(), IsEmpty());
    test.step([](Room& /*room*/) { ADD_FAILURE() << "called after a failure"; });
  }
}

TEST(Match, FailsIfItHasNoRulesOrItsLevelDoesNotSuitThem) {
  const Match without_rules(define({.name = "x", .make_rules = [] { return nullptr; }}));
  EXPECT_THAT(without_rules.failure(), testing::Optional(HasSubstr("no rules")));
  const Scripted without_goal({track("flat", {})});
  EXPECT_THAT(without_goal.match.failure(), testing::Optional(HasSubstr("'flat' has no goal")));
}

TEST(Match, SpreadsOneClientsBurstOverTicksWithoutHoldingUpAnother) {
  Scripted test;
  test.step_with_players(2);
  for (int number = 0; number < 20; ++number) test.match.deliver(0, std::to_string(number));
  test.match.deliver(1, "me too");
  test.step();
  ASSERT_THAT(test.told, SizeIs(17));
  EXPECT_EQ(test.told.back(), "1: me too");
  test.step();
  EXPECT_THAT(test.told, ElementsAre("0: 16", "0: 17", "0: 18", "0: 19"));
}

TEST(Match, RefusesAFloodAndDropsItWithItsSender) {
  Scripted test;
  test.step_with_players(1);
  EXPECT_FALSE(test.match.deliver(0, std::string(max_message_bytes + 1, 'x')));
  int accepted = 0;
  while (accepted < 100'000 && test.match.deliver(0, "")) ++accepted;
  EXPECT_EQ(accepted, 4096);
  test.match.leave(0);
  test.match.join({0, "next"});
  EXPECT_TRUE(test.match.deliver(0, "mine"));
  test.step();
  test.step();
  EXPECT_THAT(test.told, ElementsAre("0: mine"));
}

TEST(ModeSetup, OptionsAreSetLikeAnyOtherSetting) {
  Scripted test({track("a")}, {{"test.lives", "5"}});
  double lives = 0;
  test.step([&](Room& room) { lives = room.option("lives"); });
  EXPECT_EQ(lives, 5);

  const Mode& mode = test.match.definition().mode;
  const auto refusal = [&](const char* assignment, const char* reason) {
    EXPECT_THAT([&] { check_settings(mode, {parse_setting(assignment)}, built_in_modes()); },
                ThrowsMessage<SettingError>(HasSubstr(reason)));
  };
  for (const char* bad : {"test.lives=10", "test.lives=1.5", "test.lives=nan", "test.lives=3x"}) {
    refusal(bad, "test.lives must be a whole number from 0 to 9");
  }
  refusal("test.live=1", "did you mean 'test.lives'");
  refusal("race.rounds=3", "add --mode race");
  refusal("player.run_sped=3", "player.run_speed");
}

TEST(ModeSetup, SaysWhichLevelsItLeavesOut) {
  const Mode mode{.name = "test", .required_zones = {Role::goal}};
  std::vector<std::string> warnings;
  EXPECT_THAT(playable_levels(mode, {track("a"), track("b", {})}, warnings), SizeIs(1));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("'b' has no goal")));
  EXPECT_THAT([&] { playable_levels(mode, {track("b", {})}, warnings); },
              ThrowsMessage<LevelError>(HasSubstr("no level to play")));
}

}  // namespace
}  // namespace seamless::sim
