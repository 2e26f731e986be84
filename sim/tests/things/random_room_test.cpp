#include "sim/fuzz/random_room.hpp"

#include "movement/course.hpp"

namespace seamless::sim {
namespace {

TEST(RandomRoom, KeepsItsInvariantsAndPlaysTheSameTwice) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(2 * seed + (rigid_players() ? 1 : 0));
    std::vector<std::uint8_t> bytes(2000);
    for (std::uint8_t& byte : bytes) byte = random.below(256);
    ASSERT_EQ(fuzz::play_random_room(bytes), fuzz::play_random_room(bytes));
  }
}

}  // namespace
}  // namespace seamless::sim
