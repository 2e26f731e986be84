#include <limits>

#include <gtest/gtest.h>

#include <seamless/protocol/field_delta.hpp>
#include <seamless/sim/random.hpp>

#include "hex.hpp"

namespace seamless::protocol {
namespace {

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

TEST(FieldDelta, BringsAnyTableAcrossInPiecesWhileItChanges) {
  sim::Random random(1);
  sim::FieldTable table;
  sim::FieldTable copy;
  std::uint64_t acknowledged = 0;
  Bytes delta;
  for (int round = 0; round < 100 || acknowledged < table.revision(); ++round) {
    ASSERT_LT(round, 2000);
    for (int change = 0; round < 100 && change < 20; ++change) {
      const sim::FieldKey key{static_cast<sim::BodyId>(random.below(20) * 3449),
                              static_cast<sim::Slot>(random.below(8) * 73)};
      if (random.chance(0.2)) {
        table.set(key, {.text = std::string(random.below(65), 't')});
      } else {
        table.set(key, static_cast<std::int64_t>(random.next()) >> random.below(64));
      }
    }
    const std::uint64_t covered = encode_field_delta(table, acknowledged, 0, 200, delta);
    ASSERT_LE(delta.size(), 200);
    if (random.chance(0.3)) continue;
    ASSERT_TRUE(apply_field_delta(delta, copy));
    if (random.chance(0.7)) acknowledged = covered;
  }
  EXPECT_GT(table.size(), 100);
  EXPECT_EQ(copy.hash(), table.hash());
}

TEST(FieldDelta, SaysNothingOfAHiddenFieldEvenAsItIsCleared) {
  sim::FieldTable table;
  table.set({70, 0}, {.number = 1, .seen_by = sim::SeenBy::nobody, .owner = 3});
  table.set({70, 1}, {.number = 1, .seen_by = sim::SeenBy::owner, .owner = 3});
  const auto sent_to = [&](sim::PlayerId viewer) {
    Bytes delta;
    EXPECT_EQ(encode_field_delta(table, 0, viewer, no_limit, delta), table.revision());
    return to_hex(delta);
  };
  EXPECT_EQ(sent_to(3), "8c010202");
  EXPECT_EQ(sent_to(4) + sent_to(sim::no_body), "");
  table.clear(70);
  EXPECT_EQ(sent_to(3), "8c010200");
  EXPECT_EQ(sent_to(4) + sent_to(sim::no_body), "");
}

TEST(FieldDelta, RejectsWhatIsCutShortOrOverALimit) {
  const std::string long_text = "000141" + std::string(130, '6');
  for (const std::string& hex :
       std::vector<std::string>{"00", "0000", "000080", "00010261", "00800801", long_text}) {
    sim::FieldTable table;
    EXPECT_FALSE(apply_field_delta(from_hex(hex), table)) << hex;
  }
}

}  // namespace
}  // namespace seamless::protocol
