// What a client does with the level that a server sends it.
#include "sim/fuzz/play.hpp"

using namespace seamless::sim;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  SharedLevel compiled;
  try {
    compiled = decode_level({data, size});
  } catch (const LevelError&) {
    return 0;
  }
  if (decode_level(compile_level(compiled->level)->bytes)->level != compiled->level) std::abort();
  fuzz::play(compiled);
  return 0;
}
