#include "sim/core/spelling.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace seamless::sim {

TEST(Spelling, SuggestsTheNearestWord) {
  const std::vector<std::string> words{"threads", "levels", "room-size"};
  EXPECT_EQ(nearest_word("treads", words), "threads");
  EXPECT_EQ(nearest_word("level", words), "levels");
  EXPECT_EQ(nearest_word("roomsise", words), "room-size");
  EXPECT_EQ(nearest_word("anything", {}), "");
}

}  // namespace seamless::sim
