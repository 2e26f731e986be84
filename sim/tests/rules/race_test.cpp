#include <gmock/gmock.h>

#include <seamless/sim/race.hpp>

#include "rules/arena.hpp"

namespace seamless::sim {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// A race as a client follows it. Players who hold `right` finish in descending order of id.
class RaceTest : public testing::Test {
 protected:
  void open(int players, const SettingChanges& settings = {}, Playlist levels = {track("a")}) {
    SettingChanges all{{"race.lobby_time", "0.5"},
                       {"race.countdown_time", "0.25"},
                       {"race.standings_time", "0.25"},
                       {"race.time_limit", "8"}};
    all.insert(all.end(), settings.begin(), settings.end());
    match = std::make_unique<Match>(define(built_in_modes().at(1), std::move(levels), all));
    for (int id = 0; id < players; ++id) match->join(player_numbered(id));
    step();
  }

  void step(int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      match->step();
      for (const auto& item : news_of<StatePublished>(*match)) state.read(item.key, item.value);
    }
  }

  template <typename Condition>
  void run_until(Condition done) {
    for (int tick = 0; tick < 5000 && !done(); ++tick) step();
    ASSERT_TRUE(done()) << match->failure().value_or("");
  }
  void run_to(RacePhase phase) {
    run_until([&] { return state.phase == phase; });
  }
  Result run_to_result() {
    run_until([&] { return match->result().has_value(); });
    return match->result().value_or(Result{});
  }

  void hold(Buttons buttons, int first, int last) const {
    for (int id = first; id <= last; ++id) match->set_buttons(id, buttons);
  }
  Tick tick() const { return match->world().tick(); }
  std::size_t bodies() const { return match->world().bodies().size(); }

  static std::vector<std::string> names_and_notes(const Result& result) {
    std::vector<std::string> lines;
    for (const Standing& standing : result.standings) {
      EXPECT_EQ(standing.place, lines.size() + 1);
      lines.push_back(standing.player.name + (standing.note.empty() ? "" : " " + standing.note));
    }
    return lines;
  }

  std::unique_ptr<Match> match;
  RaceState state;
};

TEST_F(RaceTest, WaitsForARacerWhoIsLoadingAndThenCountsDown) {
  for (const int countdown_s : {0, 3}) {
    open(2, {{"race.countdown_time", std::to_string(countdown_s)}});
    match->set_loading(1, true);
    run_to(RacePhase::countdown);
    step(10 * 60 + 30);
    EXPECT_EQ(state.phase, RacePhase::countdown);
    match->set_loading(1, false);
    const Tick loaded = tick();
    run_to(RacePhase::running);
    EXPECT_EQ(tick() - loaded, countdown_s == 0 ? 1 : 150);
  }
}

TEST_F(RaceTest, WaitsNoLongerThanItsLimitInEachRound) {
  open(4, {{"race.loading_time", "2"}, {"race.rounds", "2"}}, {track("a"), track("b")});
  hold(button::right, 0, 3);
  for (int round = 1; round <= 2; ++round) {
    run_to(RacePhase::countdown);
    const Tick began = tick();
    for (const PlayerId id : {0, 1, 2, 3}) match->set_loading(id, true);
    run_to(RacePhase::running);
    EXPECT_EQ(tick() - began, 2 * 60) << round;
    for (const PlayerId id : {0, 1, 2, 3}) match->set_loading(id, false);
  }
}

TEST_F(RaceTest, WaitsForNobodyWhoLeftOrOnlyWatches) {
  open(2);
  match->set_loading(1, true);
  run_to(RacePhase::countdown);
  const Tick start = state.start_tick;
  match->leave(1);
  match->join(player_numbered(1));
  match->set_loading(1, true);
  run_to(RacePhase::running);
  EXPECT_EQ(tick(), start);
}

TEST_F(RaceTest, TheLobbyCountsDownOnlyWhileItHasEnoughPlayers) {
  open(1, {{"race.min_players", "2"}});
  EXPECT_TRUE(match->world().settings().player.collide);
  step(100);
  EXPECT_EQ(state, (RaceState{.rounds = 1, .min_players = 2}));
  EXPECT_EQ(bodies(), 1);
  match->join(player_numbered(1));
  step();
  EXPECT_EQ(state.end_tick, tick() + 30);
  step(28);
  match->leave(1);
  step(100);
  EXPECT_EQ(state, (RaceState{.rounds = 1, .min_players = 2}));
}

TEST_F(RaceTest, NobodyMovesBeforeTheStartAndTimesAreToTheTick) {
  open(1);
  hold(button::right, 0, 0);
  run_to(RacePhase::countdown);
  const Tick start = state.start_tick;
  EXPECT_EQ(start, tick() + 15);
  run_to(RacePhase::running);
  EXPECT_EQ(tick(), start);
  EXPECT_EQ(match->world().find(0)->position.x, 2);
  step();
  EXPECT_GT(match->world().find(0)->position.x, 2);

  run_until([&] { return !news_of<Event>(*match).empty(); });
  const Tick time = news_of<Event>(*match).front().tick - start;
  EXPECT_EQ(state.racers.at(0), (Racer{.time_ticks = time, .place = 1}));
  EXPECT_EQ(state.phase, RacePhase::podium);
  const Result result = run_to_result();
  EXPECT_THAT(result.standings, ElementsAre(Standing{player_numbered(0), 1, time / 60.0, ""}));
  EXPECT_THAT(result.summary, testing::StartsWith("p0 wins in 4.7"));
}

TEST_F(RaceTest, CheckpointsCountOnlyInOrderAndTheGoalOnlyAfterThem) {
  // From left to right: the goal, the second checkpoint, the first.
  Level level = track("a", {Role::goal, Role::checkpoint, Role::checkpoint})->level;
  std::swap(level.zones[1], level.zones[2]);
  open(1, {{"race.time_limit", "20"}}, {compile_level(level)});
  hold(button::right, 0, 0);
  run_to(RacePhase::running);
  EXPECT_EQ(state.checkpoints, 2);
  run_until([&] { return state.racers.at(0).checkpoints > 0; });
  EXPECT_NEAR(match->world().find(0)->position.x, 68.6, 0.3);
  EXPECT_EQ(state.racers.at(0), (Racer{.checkpoints = 1}));
  EXPECT_EQ(race_target(level, 1), 2);
  EXPECT_EQ(race_target(level, 2), 0);
  hold(button::left, 0, 0);
  EXPECT_THAT(names_and_notes(run_to_result()), ElementsAre("p0"));
}

TEST_F(RaceTest, AtTheTimeLimitTheRestRankByHowFarTheyGot) {
  open(3, {{"race.time_limit", "5"}, {"player.collide", "false"}});
  run_to(RacePhase::running);
  hold(button::right, 0, 1);
  step(60);
  hold(0, 0, 0);
  run_to(RacePhase::podium);
  EXPECT_EQ(tick(), state.start_tick + 300);
  EXPECT_THAT(names_and_notes(run_to_result()),
              ElementsAre("p1", "p0 did not finish", "p2 did not finish"));
}

TEST_F(RaceTest, ThirtyTwoAreHalvedEachRoundOnANewLevelUntilOneWins) {
  open(32, {{"race.rounds", "3"}}, {track("a"), track("b")});
  hold(button::right, 0, 31);
  std::vector<std::string> rounds;
  while (state.round < 3 && !HasFailure()) {
    run_to(RacePhase::countdown);
    rounds.push_back(std::to_string(bodies()) + " on " + match->level()->level.name);
    run_to(RacePhase::running);
  }
  EXPECT_THAT(rounds, ElementsAre("32 on a", "16 on b", "8 on a"));
  const std::vector<std::string> lines = names_and_notes(run_to_result());
  ASSERT_THAT(lines, SizeIs(32));
  EXPECT_EQ(lines[0], "p31");
  EXPECT_EQ(lines[7], "p24");
  EXPECT_EQ(lines[8], "p23 out in round 2");
  EXPECT_EQ(lines[16], "p15 out in round 1");
  EXPECT_EQ(state.racers.at(23).knocked_out_in, 2);
  EXPECT_EQ(
      level_after(match->definition().mode, *match->definition().playlist, match->level()->level)
          ->level.name,
      "b");
}

TEST_F(RaceTest, EndsAheadOfItsRoundsWhenOneIsLeft) {
  open(3, {{"race.rounds", "5"}});
  hold(button::right, 0, 2);
  EXPECT_THAT(names_and_notes(run_to_result()), ElementsAre("p2", "p1", "p0 out in round 1"));
  EXPECT_EQ(state.round, 2);
}

TEST_F(RaceTest, ALateJoinerWatchesAndIsToldTheSameState) {
  open(2);
  run_to(RacePhase::running);
  match->leave(1);
  match->join({1, "late"});
  step();
  EXPECT_EQ(bodies(), 1);
  EXPECT_FALSE(state.racers.contains(1));
  RaceState recapped;
  for (const NewsItem& item : match->recap(2)) {
    if (const auto* told = std::get_if<StatePublished>(&item))
      recapped.read(told->key, told->value);
  }
  EXPECT_EQ(recapped, state);
  hold(button::right, 0, 1);
  EXPECT_THAT(names_and_notes(run_to_result()), ElementsAre("p0", "p1 left"));
}

TEST_F(RaceTest, AFinisherWhoLeavesGivesUpItsPlaceInTheNextRoundButKeepsAWin) {
  open(4, {{"race.rounds", "2"}});
  hold(button::right, 0, 3);
  run_to(RacePhase::running);
  run_until([&] { return state.racers.at(3).place == 1; });
  match->leave(3);
  run_to(RacePhase::countdown);
  run_until([&] { return state.racers.at(2).place == 1; });
  match->leave(2);
  EXPECT_THAT(names_and_notes(run_to_result()),
              ElementsAre("p2", "p1", "p0 out in round 1", "p3 out in round 1"));
}

TEST_F(RaceTest, TheLastOneWhoStaysBetweenRoundsWins) {
  open(4, {{"race.rounds", "2"}});
  hold(button::right, 0, 3);
  run_to(RacePhase::standings);
  match->leave(3);
  EXPECT_EQ(run_to_result().standings.at(0).player.name, "p2");
}

TEST_F(RaceTest, ComesToOneResultWhoeverComesAndGoes) {
  const Playlist levels{track("a"), track("b")};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    state = {};
    open(6, {{"race.rounds", "3"}, {"race.time_limit", "1"}}, levels);
    run_until([&] {
      if (random.chance(0.05)) match->leave(random.below(6));
      if (random.chance(0.02)) match->join(player_numbered(static_cast<int>(random.below(6))));
      match->set_buttons(random.below(6), random.below(64));
      return match->result().has_value();
    });
    EXPECT_THAT(names_and_notes(run_to_result()), testing::Not(IsEmpty())) << "seed " << seed;
  }
}

TEST(RaceState, ReadsTheDocumentedTextAndPassesOverTheRest) {
  RaceState state;
  state.read("race",
             "phase=running round=2 rounds=3 min_players=1 checkpoints=4 start=900 "
             "end=8100 weather=rain");
  state.read("race.7", "checkpoints=4 time=1312 place=9 out=2");
  for (const char* key : {"race.", "race.64", "race.x", "race.-1", "racer", ""}) {
    state.read(key, "checkpoints=1");
  }
  state.read("race.3", "checkpoints time= place=x =");
  EXPECT_EQ(
      state,
      (RaceState{
          RacePhase::running, 2, 3, 1, 4, 900, 8100, {{3, Racer{}}, {7, Racer{4, 1312, 9, 2}}}}));
}

}  // namespace
}  // namespace seamless::sim
