#include "../fuzz/random_calls.hpp"

#include <gtest/gtest.h>

namespace seamless::lua {
namespace {

TEST(RandomCalls, NeitherCrashNorFailToRepeat) {
  sim::Random random(3);
  int played_on = 0;
  for (int game = 0; game < 300; ++game) {
    std::vector<std::uint8_t> bytes(600);
    for (std::uint8_t& byte : bytes) byte = random.below(256);
    played_on += play_twice(random_game(bytes)) > 1 ? 1 : 0;
  }
  EXPECT_GT(played_on, 100);
}

}  // namespace
}  // namespace seamless::lua
