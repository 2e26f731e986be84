#include "agones/room_ledger.hpp"

#include <random>

#include <gtest/gtest.h>

namespace seamless::server::agones {
namespace {

constexpr int patience_s = 60;

struct Pod {
  /// One round of the agent. A lost request changes nothing; a lost reply changes only Agones.
  void round(bool request_arrives = true, bool reply_arrives = true) {
    now += std::chrono::seconds(1);
    const std::int64_t difference = ledger.due(counter, opened, open, now);
    if (!request_arrives) return;
    counter.count += difference;
    if (reply_arrives) ledger.settle(difference);
  }
  void rounds(int count) {
    while (count-- > 0) round();
  }
  void open_room() {
    ++opened;
    ++open;
  }

  RoomLedger ledger{std::chrono::seconds(patience_s)};
  Counter counter{.capacity = 20};
  std::int64_t opened = 0;
  std::int64_t open = 0;
  protocol::Time now;
};

TEST(RoomLedger, HoldsAnAllocationUntilItsPatienceEnds) {
  Pod pod;
  pod.counter.count = 1;
  pod.rounds(patience_s);
  EXPECT_EQ(pod.counter.count, 1);
  pod.round();
  EXPECT_EQ(pod.counter.count, 0);
}

TEST(RoomLedger, ReleasesARoomThatCameAndWentBetweenTwoRounds) {
  Pod pod;
  pod.counter.count = 2;
  pod.opened = 1;
  pod.round();
  EXPECT_EQ(pod.counter.count, 1);
}

TEST(RoomLedger, AnAbandonedAllocationExpiresOnABusyServer) {
  Pod pod;
  pod.counter.count = 1;
  for (int match = 0; match < patience_s; ++match) {
    ++pod.counter.count;
    pod.round();
    pod.open_room();
    pod.round();
    --pod.open;
  }
  pod.round();
  EXPECT_EQ(pod.counter.count, 0);
}

TEST(RoomLedger, StaysInRangeAndSettlesOnTheOpenRoomsWhateverIsLost) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const auto one_in = [&random](unsigned count) { return random() % count == 0; };
    Pod pod;
    for (int second = 0; second < 500; ++second) {
      if (one_in(3) && pod.counter.count < pod.counter.capacity) ++pod.counter.count;
      if (one_in(3)) pod.open_room();
      if (one_in(3) && pod.open > 0) --pod.open;
      if (one_in(50) && pod.counter.count > 0) --pod.counter.count;
      pod.round(!one_in(5), !one_in(5));
      ASSERT_TRUE(pod.counter.count >= 0 && pod.counter.count <= pod.counter.capacity) << seed;
    }
    pod.rounds(patience_s + 1);
    ASSERT_EQ(pod.counter.count, std::min(pod.open, pod.counter.capacity)) << seed;
  }
}

}  // namespace
}  // namespace seamless::server::agones
