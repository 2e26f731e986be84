// Whatever befalls the blocks of a finished file, it never passes for a sound one.

#include <algorithm>
#include <cstddef>
#include <vector>

#include <gtest/gtest.h>

#include "replay/recorded_match.hpp"

namespace seamless::server {
namespace {

using protocol::Bytes;
using protocol::Replay;
using protocol::ReplayEnding;

constexpr std::size_t preamble_bytes = 16;
constexpr std::size_t length_bytes = 4;

/// The preamble, and then each block with its length.
std::vector<Bytes> split(const Bytes& file) {
  std::vector<Bytes> parts{{file.data(), file.data() + preamble_bytes}};
  for (std::size_t at = preamble_bytes; at < file.size(); at += parts.back().size()) {
    const std::size_t length = file[at] | file[at + 1] << 8U | file[at + 2] << 16U;
    parts.emplace_back(&file[at], &file[at] + length_bytes + length);
  }
  return parts;
}

Bytes joined(const std::vector<Bytes>& parts) {
  Bytes file;
  for (const Bytes& part : parts) file.insert(file.end(), part.begin(), part.end());
  return file;
}

bool is_found_damaged(const Bytes& file) {
  try {
    return Replay(file).ending() == ReplayEnding::damaged;
  } catch (const protocol::ReplayError&) {
    return true;
  }
}

class ReplayDamage : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(Replay(joined(parts)).ending(), ReplayEnding::complete);
    ASSERT_GE(parts.size(), 9U);
  }

  const std::vector<Bytes> parts = split(record(short_race(0)));
  const Bytes first_release =
      read_bytes(SEAMLESS_SOURCE_DIR "/protocol/tests/replay/version1.replay");
};

TEST_F(ReplayDamage, AnyFlippedBitOfALengthIsFound) {
  for (const std::vector<Bytes>& sound : {parts, split(first_release)}) {
    for (std::size_t block = 1; block < sound.size(); ++block) {
      for (std::size_t bit = 0; bit < 8 * length_bytes; ++bit) {
        std::vector<Bytes> changed = sound;
        changed[block][bit / 8] ^= 1U << (bit % 8);
        EXPECT_TRUE(is_found_damaged(joined(changed))) << "block " << block << ", bit " << bit;
      }
    }
  }
}

TEST_F(ReplayDamage, AnyTruncationIsFound) {
  for (Bytes file = joined(parts); !file.empty();) {
    file.pop_back();
    ASSERT_TRUE(is_found_damaged(file)) << file.size() << " bytes";
  }
}

TEST_F(ReplayDamage, AnyLostRepeatedOrSwappedBlocksAreFound) {
  for (std::ptrdiff_t first = 1; first < std::ssize(parts); ++first) {
    for (std::ptrdiff_t last = first; last < std::ssize(parts); ++last) {
      SCOPED_TRACE(testing::Message() << "blocks " << first << " and " << last);
      std::vector<Bytes> lost = parts;
      lost.erase(lost.begin() + first, lost.begin() + last + 1);
      EXPECT_TRUE(is_found_damaged(joined(lost)));

      std::vector<Bytes> repeated = parts;
      repeated.insert(repeated.begin() + last + 1, parts[first]);
      EXPECT_TRUE(is_found_damaged(joined(repeated)));

      std::vector<Bytes> swapped = parts;
      std::swap(swapped[first], swapped[last]);
      EXPECT_EQ(is_found_damaged(joined(swapped)), first != last);
    }
  }
}

TEST_F(ReplayDamage, LeavesTheTicksBeforeItReadable) {
  std::vector<Bytes> lost = parts;
  lost.erase(lost.end() - 2);
  const Replay replay(joined(lost));
  EXPECT_EQ(replay.ending(), ReplayEnding::damaged);
  EXPECT_GT(replay.last_tick(), 100U);
  EXPECT_LT(replay.last_tick(), Replay(joined(parts)).last_tick());
}

}  // namespace
}  // namespace seamless::server
