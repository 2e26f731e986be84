#include "bots/silence_meter.hpp"

#include <gtest/gtest.h>

namespace seamless::loadtest {
namespace {

using namespace std::chrono_literals;

/// A bot that wakes ten times a second, with six inputs each time, in a room of 30 snapshots.
class SilenceMeterTest : public testing::Test {
 protected:
  SilenceMeterTest() { meter.begin(now); }

  void wait(protocol::Duration duration) {
    for (const protocol::Time end = now + duration; now < end;) {
      now += 100ms;
      meter.account(now, {.inputs = 6}, tally);
    }
  }

  void hear(const SilenceMeter::Counts& reported) {
    meter.hear(now, tally);
    meter.account(now, reported, tally);
  }

  protocol::Time now;
  SilenceMeter meter{2s};
  Tally tally;
};

TEST_F(SilenceMeterTest, AShortGapCostsOnlyWhatTheServerReports) {
  wait(1500ms);
  hear({.packets_lost = 3, .inputs_missed = 2});
  EXPECT_EQ(tally.longest_gap_s, 1.5);
  EXPECT_EQ(tally.packets_lost, 3);
  EXPECT_EQ(tally.inputs_missed, 2);
}

TEST_F(SilenceMeterTest, ASilenceCountsFromItsStartAndWhileItLasts) {
  wait(13s);
  EXPECT_TRUE(meter.is_silent(now));
  EXPECT_EQ(tally.longest_gap_s, 13);
  EXPECT_EQ(tally.packets_lost, 13 * 30);
  EXPECT_EQ(tally.inputs_missed, 13 * 60);
  EXPECT_EQ(tally.inputs, 13 * 60);
}

TEST_F(SilenceMeterTest, WhatTheServerReportsOfASilenceCountsOnce) {
  wait(3s);
  hear({.packets_lost = 95, .inputs_missed = 170});
  EXPECT_FALSE(meter.is_silent(now));
  EXPECT_EQ(tally.packets_lost, 95);
  EXPECT_EQ(tally.inputs_missed, 180);
  wait(100ms);
  hear({.packets_lost = 1, .inputs_missed = 1});
  EXPECT_EQ(tally.packets_lost, 96);
  EXPECT_EQ(tally.inputs_missed, 181);
}

TEST_F(SilenceMeterTest, ABotThatIsStillJoiningHasNoGap) {
  meter = SilenceMeter(2s);
  wait(10s);
  EXPECT_EQ(tally.longest_gap_s, 0);
  EXPECT_EQ(tally.packets_lost, 0);
}

}  // namespace
}  // namespace seamless::loadtest
