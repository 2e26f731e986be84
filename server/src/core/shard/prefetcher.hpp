// With hundreds of rooms on a core, each takes its turn with cold caches, and finds its data
// through long chains of pointers. So a room notes where that data lies while it is warm, and has
// it all fetched at once while the room before it runs. docs/performance.md has what that saves.
#pragma once

#include <cstddef>
#include <span>

#include "core/shard/session.hpp"
#include "sim/rules/match.hpp"

namespace seamless::server {

void prefetch(const void* start, std::size_t bytes);

/// Only a hint: nothing is read through it, so it may be incomplete, or outlive what it lists.
class Prefetcher {
 public:
  /// After a tick.
  void note(const sim::Match& match, std::span<Session* const> sessions,
            const SnapshotSource& snapshots, bool had_snapshot);
  /// Before the next.
  void fetch(bool has_snapshot) const;

 private:
  sim::MemoryList for_tick_;
  sim::MemoryList for_snapshot_;
};

}  // namespace seamless::server
