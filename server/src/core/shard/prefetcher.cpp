#include "core/shard/prefetcher.hpp"

#include <algorithm>

namespace seamless::server {

void prefetch(const void* start, std::size_t bytes) {
  constexpr std::size_t line_bytes = 64;
  for (std::size_t offset = 0; offset < bytes + line_bytes / 2; offset += line_bytes) {
    __builtin_prefetch(static_cast<const char*>(start) + offset);
    // GCC drops a loop that does nothing but prefetch.
    asm volatile("");
  }
}

void Prefetcher::note(const sim::Match& match, std::span<Session* const> sessions,
                      const SnapshotSource& snapshots, bool had_snapshot) {
  for_tick_.clear();
  for_tick_.add_all(sessions);
  for (const Session* session : sessions) for_tick_.add(*session);
  for_tick_.add(match);
  // The match's own state is hidden, and lies round its world and its buttons.
  for_tick_.add(match.world());
  for_tick_.add_all(std::span(match.inputs()).first(8));
  match.world().list_hot_memory(for_tick_);
  if (!had_snapshot) return;

  for_snapshot_.clear();
  for_snapshot_.add_all(snapshots.views_);
  // On good links, all clients share the first few.
  const std::size_t shared_views = std::min<std::size_t>(snapshots.views_.size(), 4);
  for (const auto& view : std::span(snapshots.views_).first(shared_views)) {
    for_snapshot_.add(*view);
    for_snapshot_.add_all(view->frame.entities);
  }
  for_snapshot_.add_all(snapshots.deltas_);
  for (const auto& delta : std::span(snapshots.deltas_).first(snapshots.shared_deltas_)) {
    for_snapshot_.add_all(delta.bytes);
  }
  for (const Session* session : sessions)
    for_snapshot_.add_all(session->snapshots_.unacknowledged_);
}

void Prefetcher::fetch(bool has_snapshot) const {
  for (const auto& stretch : for_tick_.stretches()) prefetch(stretch.data(), stretch.size());
  if (!has_snapshot) return;
  for (const auto& stretch : for_snapshot_.stretches()) prefetch(stretch.data(), stretch.size());
}

}  // namespace seamless::server
