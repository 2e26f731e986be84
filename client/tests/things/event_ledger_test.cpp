#include "prediction/event_ledger.hpp"

#include <string>

#include <gtest/gtest.h>

#include <seamless/protocol/payload.hpp>

namespace seamless::client {
namespace {

sim::Event coin_at(sim::Tick tick) { return {tick, sim::EventType::pickup}; }

class Ledger : public testing::Test {
 protected:
  /// A plus for each event that it tells of, and a minus for each that it takes back.
  std::string after_snapshot(sim::Tick tick, std::uint16_t own_events,
                             const std::vector<sim::Event>& predicted = {}) {
    std::vector<EventLedger::Word> words;
    ledger.expect(own_events);
    ledger.follow(predicted, tick, words);
    std::string signs;
    for (const EventLedger::Word& word : words) signs += word.taken_back ? '-' : '+';
    return signs;
  }

  EventLedger ledger;
};

TEST_F(Ledger, TellsOfAGuessOnceThoughCorrectionsMoveItAndTheServersWordIsLate) {
  EXPECT_EQ(after_snapshot(10, 0, {coin_at(20)}), "+");
  EXPECT_EQ(after_snapshot(20, 0, {coin_at(23)}), "");
  EXPECT_EQ(after_snapshot(900, 1), "");
  EXPECT_FALSE(ledger.is_news(coin_at(22)));
  EXPECT_EQ(after_snapshot(902, 1), "");
}

TEST_F(Ledger, DoesNotTellAgainOfAnEventThatOvertookItsSnapshot) {
  EXPECT_TRUE(ledger.is_news(coin_at(20)));
  EXPECT_EQ(after_snapshot(18, 0, {coin_at(20)}), "");
  EXPECT_EQ(after_snapshot(20, 1, {coin_at(30)}), "+");
}

TEST_F(Ledger, TakesAGuessBackOnlyOnceTheEventsOfThatTimeHaveCome) {
  const sim::Event other{15, sim::EventType::checkpoint};
  // Up to where the count wraps round.
  for (unsigned count = 1; count < protocol::own_events_modulus; ++count) ledger.is_news(other);
  EXPECT_EQ(after_snapshot(10, protocol::own_events_modulus - 1, {coin_at(20)}), "+");
  EXPECT_EQ(after_snapshot(20, 0), "");
  EXPECT_TRUE(ledger.is_news(other));
  EXPECT_EQ(after_snapshot(22, 5), "-");
}

TEST_F(Ledger, TakesBackWhatANewStageCameBefore) {
  EXPECT_EQ(after_snapshot(10, 0, {coin_at(20)}), "+");
  std::vector<EventLedger::Word> words;
  ledger.settle(words);
  ASSERT_EQ(words.size(), 1);
  EXPECT_TRUE(words[0].taken_back);
  EXPECT_EQ(after_snapshot(30, 0), "");
}

}  // namespace
}  // namespace seamless::client
