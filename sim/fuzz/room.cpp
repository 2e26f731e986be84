// Devices, joints and a game's own things, under rules that do anything at all.
#include "sim/fuzz/random_room.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  seamless::sim::fuzz::play_random_room({data, size});
  return 0;
}
