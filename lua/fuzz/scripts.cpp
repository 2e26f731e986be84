// The first byte chooses what the rest is: calls to the bindings, or the text of a script.
#include "random_calls.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace seamless::lua;
  if (size == 0) return 0;
  const std::string text(data + 1, data + size);
  try {
    if (data[0] == 'R') {
      play_twice({{"rules.lua", text}});
    } else if (data[0] == 'A') {
      play_twice({{"abilities.lua", text}, abilities_of("").back()});
    } else {
      play_twice(random_game({data + 1, size - 1}));
    }
  } catch (const ScriptError&) {  // It does not load.
  }
  return 0;
}
