// One room never harms another. Each room's rules pretend to take as long as a player tells them.

#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>

#include "testbed.hpp"

namespace seamless::testbed {
namespace {

using namespace protocol;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A message "MICROSECONDS TICKS" makes one tick in every so many take that long.
class CostlyRules final : public sim::Rules {
 public:
  CostlyRules(InProcessServer& server, Duration cost) : server_(server), cost_(cost) {}

  void on_message(sim::Room& /*room*/, sim::PlayerId /*sender*/, std::string_view text) override {
    cost_ = std::chrono::microseconds(std::stol(std::string(text)));
    every_ = std::stol(std::string(text.substr(text.find(' '))));
    ticks_ = 0;
  }
  void on_tick(sim::Room& /*room*/) override {
    if (ticks_++ % every_ == 0) server_.spend(cost_);
  }

 private:
  InProcessServer& server_;
  Duration cost_;
  long every_ = 1;
  long ticks_ = 0;
};

class Isolation : public testing::Test {
 protected:
  using Clients = std::vector<TestClient*>;
  static constexpr long once = 1'000'000;

  explicit Isolation(std::size_t shards = 1)
      : bed({.mode = {.name = "costly",
                      .make_rules =
                          [this] {
                            return std::make_unique<CostlyRules>(bed.server(), first_cost);
                          }}},
            flat(), shards) {
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("test", log_));
    spdlog::set_level(spdlog::level::warn);
  }

  Clients open_rooms(const std::string& prefix, int count) {
    Clients clients;
    for (int i = 0; i < count; ++i) {
      clients.push_back(&bed.join({{.room = prefix + std::to_string(i)}}));
    }
    return clients;
  }

  static void set_cost(const Clients& clients, std::chrono::microseconds cost, long every = 1) {
    for (TestClient* client : clients) {
      ASSERT_TRUE(client->connection.send_message(fmt::format("{} {}", cost.count(), every)));
    }
  }

  /// Twenty rooms that take a tenth of the shard together.
  Clients open_neighbours() {
    Clients clients = open_rooms("calm", 20);
    set_cost(clients, 80us);
    bed.run_for(1s);
    return clients;
  }

  double fewest_snapshots_per_s(const Clients& clients, Duration duration) {
    std::vector<std::uint64_t> counts;
    for (const TestClient* client : clients) counts.push_back(client->connection.stats().snapshots);
    bed.run_for(duration);
    for (std::size_t i = 0; i < clients.size(); ++i) {
      counts[i] = clients[i]->connection.stats().snapshots - counts[i];
    }
    return static_cast<double>(std::ranges::min(counts)) / to_seconds(duration);
  }

  server::RoomSummary room(const std::string& name) {
    return bed.server().directory().locate(name).value().summary;
  }
  std::vector<std::string> log() const { return log_->last_formatted(); }

  /// Of each tick of a room that opens from now on.
  Duration first_cost{};
  Testbed bed;

 private:
  std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt> log_ =
      std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(100);
};

TEST_F(Isolation, RoomsThatComeAllAtOnceAreCountedOnce) {
  // As in a handover: a hundred, which take 0.3 of the shard together.
  first_cost = 50us;
  bed.server().pretended_load = 0.3;
  server::Directory& directory = bed.server().directory();
  for (int i = 0; i < 100; ++i) bed.add_client({{.room = std::to_string(i)}});
  EXPECT_FALSE(bed.run_until([&] { return directory.is_full(); }, 3s));
  EXPECT_EQ(directory.room_count(), 100U);
}

class ARoomOverItsShare : public Isolation, public testing::WithParamInterface<int> {};

TEST_P(ARoomOverItsShare, SlowsAloneAndIsClosedIfThatLasts) {
  const std::chrono::milliseconds cost(GetParam());
  const Clients neighbours = open_neighbours();
  const Clients hog = open_rooms("hog", 1);
  set_cost(hog, cost);
  EXPECT_GE(fewest_snapshots_per_s(neighbours, 8s), 29);
  EXPECT_TRUE(hog[0]->is_playing());
  EXPECT_TRUE(room("hog0").cost.is_slow);
  EXPECT_NEAR(room("hog0").cost.load, 0.5, 0.15);
  EXPECT_NEAR(room("hog0").cost.speed * GetParam(), 0.5 * 1000 / 60, 2.5);
  EXPECT_NEAR(to_seconds(room("hog0").cost.tick), to_seconds(cost), 1e-4);
  EXPECT_EQ(room("calm0").cost.speed, 1);
  EXPECT_TRUE(bed.join({{.room = "late"}}).is_playing()) << "the shard still takes rooms";

  EXPECT_GE(fewest_snapshots_per_s(neighbours, 4s), 29.5);
  EXPECT_EQ(hog[0]->connection.close_reason(), Reason::room_closed);
  EXPECT_THAT(hog[0]->connection.close_text(), HasSubstr("too much for the server"));
  EXPECT_THAT(log(), ElementsAre(HasSubstr("room hog0 on level flat is slowed"),
                                 HasSubstr("room hog0 on level flat ends")));
  EXPECT_EQ(bed.server().directory().failures().at(0).cause, server::RoomFailure::Cause::too_slow);
  EXPECT_EQ(bed.server().counters().slow_rooms_closed, 1U);
  EXPECT_EQ(bed.server().counters().skipped_ticks, 0U);
}

INSTANTIATE_TEST_SUITE_P(MillisecondsATick, ARoomOverItsShare, testing::Values(10, 17, 40, 120));

TEST_F(Isolation, ADearRoomWithinItsShareRunsAtFullSpeedAndCostsNobodyASnapshot) {
  Clients all = open_neighbours();
  all.push_back(open_rooms("dear", 1)[0]);
  set_cost({all.back()}, 7500us);
  EXPECT_GE(fewest_snapshots_per_s(all, 15s), 29.7);
  EXPECT_NEAR(room("dear0").cost.load, 0.45, 0.01);
  EXPECT_NEAR(room("calm0").cost.load, 0.0048, 0.0001);
  EXPECT_EQ(bed.server().counters().slowed_ticks, 0U);
  EXPECT_THAT(log(), IsEmpty());
}

TEST_F(Isolation, RulesThatAreSlowNowAndThenCostNobodyASnapshot) {
  const Clients neighbours = open_neighbours();
  set_cost(open_rooms("spiky", 1), 60ms, 20);
  EXPECT_GE(fewest_snapshots_per_s(neighbours, 10s), 29.5);
}

TEST_F(Isolation, SeveralDearRoomsSplitWhatIsLeftAndOnlyAsManyCloseAsMust) {
  const Clients neighbours = open_neighbours();
  const Clients dear = open_rooms("dear", 6);
  set_cost(dear, 3ms);
  EXPECT_GE(fewest_snapshots_per_s(neighbours, 25s), 29) << "they all overdraw at once, at first";
  // Each wants 18% of the shard, and the neighbours leave 80%.
  EXPECT_EQ(std::ranges::count_if(dear, &TestClient::is_playing), 4);
  for (const auto& each : bed.server().directory().rooms()) EXPECT_FALSE(each.cost.is_slow);
}

TEST_F(Isolation, PlayersOfASlowRoomStillSteerAndAreBackInStepOnceItRecovers) {
  open_neighbours();
  const Clients hog = open_rooms("hog", 1);
  TestClient& player = *hog[0];
  set_cost(hog, 25ms);
  bed.run_for(2s);
  const float start = player.body().position.x;
  player.buttons = sim::button::right;
  EXPECT_GE(fewest_snapshots_per_s(hog, 3s), 15) << "it runs 20 ticks a second";
  EXPECT_GT(player.body().position.x, start + 1);

  set_cost(hog, 0ms);
  bed.run_for(5s);
  const std::uint64_t missed = player.connection.stats().inputs_missed;
  EXPECT_GE(fewest_snapshots_per_s(hog, 10s), 29.8);
  EXPECT_EQ(player.connection.stats().inputs_missed, missed);
  EXPECT_EQ(player.connection.stats().decode_errors, 0U);
  EXPECT_FALSE(room("hog0").cost.is_slow);
}

TEST_F(Isolation, APauseOfTheMachineIsNotHeldAgainstTheRoomThatItHits) {
  const Clients rooms = open_neighbours();
  for (int pause = 0; pause < 3; ++pause) {
    set_cost({rooms[0]}, 2s, once);
    bed.run_for(20s);
  }
  EXPECT_TRUE(rooms[0]->is_playing());
  EXPECT_EQ(bed.server().counters().slowed_ticks, 0U);
}

TEST_F(Isolation, ARoomThatKeepsStallingItsShardIsClosed) {
  const Clients neighbours = open_neighbours();
  const Clients hog = open_rooms("hog", 1);
  set_cost(hog, 400ms, 120);
  EXPECT_TRUE(bed.run_until([&] { return hog[0]->is_closed(); }, 6s));
  EXPECT_THAT(log(), testing::Contains(HasSubstr("room hog0 on level flat held up its shard")));
  EXPECT_GE(fewest_snapshots_per_s(neighbours, 4s), 29);
}

TEST_F(Isolation, ARoomAloneMayHaveMostOfItsShardButNotMore) {
  const Clients alone = open_rooms("alone", 1);
  set_cost(alone, 14ms);
  EXPECT_GE(fewest_snapshots_per_s(alone, 15s), 29.5);
  set_cost(alone, 40ms);
  EXPECT_TRUE(bed.run_until([&] { return alone[0]->is_closed(); }, 12s));
}

class AnEvenlyOverloadedShard : public Isolation, public testing::WithParamInterface<int> {};

TEST_P(AnEvenlyOverloadedShard, ClosesNoRoom) {
  const Clients rooms = open_rooms("even", GetParam());
  for (int i = 0; i < 2 * GetParam(); ++i) {
    bed.server().directory().create_room({"waiting" + std::to_string(i)}, bed.now());
  }
  sim::Random random(1);
  for (TestClient* client : rooms) {
    const double microseconds = random.between(18'000, 30'000) / GetParam();
    set_cost({client}, std::chrono::microseconds(static_cast<long>(microseconds)));
  }
  bed.run_for(25s);
  const server::Counters counters = bed.server().counters();
  EXPECT_GT(counters.skipped_ticks + counters.slowed_ticks, 100U);
  EXPECT_EQ(std::ranges::count_if(rooms, &TestClient::is_playing), GetParam());
  EXPECT_TRUE(bed.server().directory().is_full());
}

INSTANTIATE_TEST_SUITE_P(Rooms, AnEvenlyOverloadedShard, testing::Values(2, 8, 40));

class IsolationOnTwoShards : public Isolation {
 protected:
  IsolationOnTwoShards() : Isolation(2) {}
};

TEST_F(IsolationOnTwoShards, AStalledShardGetsNoRoomAndNoQuickJoinUntilItIsBack) {
  set_cost({&bed.join()}, 5s, once);
  const std::size_t stalled = room("room-1").shard;
  bed.run_for(700ms);
  EXPECT_TRUE(bed.join().is_playing());
  EXPECT_EQ(room("room-1").players, 1U);
  open_rooms("new", 4);
  for (const auto& each : bed.server().directory().rooms()) {
    EXPECT_EQ(each.shard == stalled, each.name == "room-1") << each.name;
  }
  bed.run_for(6s);
  open_rooms("later", 1);
  EXPECT_EQ(room("later0").shard, stalled);
}

}  // namespace
}  // namespace seamless::testbed
