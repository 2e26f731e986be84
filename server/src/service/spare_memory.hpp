#pragma once

#include <algorithm>
#include <cstdint>

#include <malloc.h>

namespace seamless::server {

/// Gives freed memory back to the system once a crowd has gone. Otherwise each thread's heap stays
/// as large as it ever was.
class SpareMemory {
 public:
  void note_rooms(std::int64_t rooms) {
    most_rooms_ = std::max(most_rooms_, rooms);
    // It locks each heap in turn, so it waits until the shards have time to spare.
    if (rooms * quiet_factor >= most_rooms_) return;
    most_rooms_ = rooms;
    malloc_trim(0);
  }

 private:
  static constexpr std::int64_t quiet_factor = 10;

  std::int64_t most_rooms_ = 0;
};

}  // namespace seamless::server
