#include "core/stats.hpp"

#include <gtest/gtest.h>

namespace seamless::server {
namespace {

using namespace std::chrono_literals;

TEST(ServerStats, TheMedianRoundTripIsThatOfThePlayersOfAllShards) {
  ServerStats stats{.shards = {{}, {}}};
  EXPECT_FALSE(stats.median_round_trip());
  stats.shards[0].round_trips = {900ms, 136ms};
  stats.shards[1].round_trips = {20ms};
  EXPECT_EQ(stats.median_round_trip(), 136ms);
  stats.shards[1].round_trips.emplace_back(130ms);
  EXPECT_EQ(stats.median_round_trip(), 133ms);
}

}  // namespace
}  // namespace seamless::server
