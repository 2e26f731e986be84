// With hundreds of rooms on a core, each step starts with cold caches. Asking for all that it
// will read at once turns a long chain of misses into a few waits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace seamless::sim {

inline void prefetch_bytes(const void* start, std::size_t count) {
  constexpr std::size_t line_bytes = 64;
  for (std::size_t offset = 0; offset < count + line_bytes / 2; offset += line_bytes) {
    __builtin_prefetch(static_cast<const char*>(start) + offset);
    // GCC drops a loop that does nothing but prefetch.
    asm volatile("");
  }
}

template <typename Object>
void prefetch(const Object* object, std::size_t count = 1) {
  prefetch_bytes(object, count * sizeof(Object));
}

/// Only the start of a long list: the processor guesses the rest.
template <typename Element>
void prefetch(const std::vector<Element>& list) {
  constexpr std::size_t most_bytes = 2048;
  if (!list.empty())
    prefetch_bytes(list.data(), std::min(list.size() * sizeof(Element), most_bytes));
}

}  // namespace seamless::sim
