// With hundreds of rooms on a core, each takes its turn with cold caches, and finds its data
// through a long chain of pointers. So a room notes where that data lies while it is warm, and has
// it all fetched at once while the room before it runs.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace seamless::sim {

inline void prefetch(const void* start, std::size_t bytes) {
  constexpr std::size_t line_bytes = 64;
  for (std::size_t offset = 0; offset < bytes + line_bytes / 2; offset += line_bytes) {
    __builtin_prefetch(static_cast<const char*>(start) + offset);
    // GCC drops a loop that does nothing but prefetch.
    asm volatile("");
  }
}

/// The memory that some piece of work is likely to read. Only a hint: nothing is read through it,
/// so it may be incomplete, or outlive what it lists.
class Footprint {
 public:
  void clear() { count_ = 0; }

  /// Only the start of a long stretch: the processor guesses the rest.
  void add_bytes(const void* start, std::size_t bytes) {
    if (bytes > 0 && count_ < capacity) stretches_[count_++] = {start, std::min(bytes, most_bytes)};
  }
  template <typename Object>
  void add(const Object* object, std::size_t count = 1) {
    add_bytes(object, count * sizeof(Object));
  }
  template <typename Element>
  void add(const std::vector<Element>& list) {
    add_bytes(list.data(), std::span(list).size_bytes());
  }

  void fetch() const {
    for (const auto& [start, bytes] : std::span(stretches_).first(count_)) prefetch(start, bytes);
  }

 private:
  static constexpr std::size_t capacity = 64;
  static constexpr std::size_t most_bytes = 2048;

  struct Stretch {
    const void* start = nullptr;
    std::size_t bytes = 0;
  };

  std::size_t count_ = 0;
  std::array<Stretch, capacity> stretches_;
};

}  // namespace seamless::sim
