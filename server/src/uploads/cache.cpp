#include "uploads/cache.hpp"

#include <iterator>
#include <utility>

#include "net/priority.hpp"

namespace seamless::server::uploads {
namespace {

constexpr int loader_threads = 4;
/// Further levels wait their turn by being asked for again.
constexpr std::uint64_t most_pending_loads = 64;

/// An estimate. Even a missing level weighs something, so that wrong ids cannot fill the memory.
std::size_t memory_of(const sim::SharedLevel& compiled) {
  constexpr std::size_t least = 1024;
  if (!compiled) return least;
  const sim::Level& level = compiled->level;
  // A shape has room for eight corners, and a place in an index.
  const std::size_t shapes = level.terrain.size() + level.decorations.size();
  return 4 * least + shapes * (sizeof(sim::Piece) + 2 * sizeof(sim::Box)) +
         4 * (compiled->bytes.size() + compiled->secrets.size()) + compiled->compressed.size();
}

}  // namespace

Cache::Cache(std::size_t most_bytes, Load load)
    : most_bytes_(most_bytes),
      load_(std::move(load)),
      loaders_(give_way_to_ticks, loader_threads) {}

StoredLevel Cache::find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const bool may_load = loads_begun_ - loads_finished_ < most_pending_loads;
  if (!may_load && !by_id_.contains(id)) return {.is_loading = true};
  Entry& entry = touch(id);
  if (protocol::Time::clock::now() < entry.loaded.fresh_until) return {entry.loaded.level, false};
  if (entry.load == 0 && may_load) {
    entry.load = ++loads_begun_;
    loaders_.post([this, id, load = entry.load, stale = entry.loaded] {
      finish_load(id, load, load_(id, stale));
    });
  }
  return {.is_loading = true};
}

void Cache::finish_load(const std::string& id, std::uint64_t load, Loaded loaded) {
  const std::scoped_lock lock(mutex_);
  ++loads_finished_;
  const auto found = by_id_.find(id);
  if (found != by_id_.end() && found->second->load == load) fill(touch(id), std::move(loaded));
}

void Cache::put(const std::string& id, Loaded loaded) {
  const std::scoped_lock lock(mutex_);
  fill(touch(id), std::move(loaded));
}

void Cache::forget(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = by_id_.find(id); found != by_id_.end()) drop(found->second);
}

CacheUse Cache::use() const {
  const std::scoped_lock lock(mutex_);
  return use_;
}

Cache::Entry& Cache::touch(const std::string& id) {
  const auto [found, is_new] = by_id_.try_emplace(id);
  if (is_new) found->second = entries_.insert(entries_.begin(), {id});
  entries_.splice(entries_.begin(), entries_, found->second);
  return entries_.front();
}

/// `entry` is the first, and stays even if it alone is too large.
void Cache::fill(Entry& entry, Loaded loaded) {
  const std::size_t bytes = memory_of(loaded.level);
  use_.bytes += bytes - entry.bytes;
  use_.levels += (loaded.level ? 1 : 0) - (entry.loaded.level ? 1 : 0);
  entry = {entry.id, std::move(loaded), bytes};
  while (use_.bytes > most_bytes_ && entries_.size() > 1) drop(std::prev(entries_.end()));
}

void Cache::drop(Entries::iterator entry) {
  use_.bytes -= entry->bytes;
  if (entry->loaded.level) --use_.levels;
  by_id_.erase(entry->id);
  entries_.erase(entry);
}

}  // namespace seamless::server::uploads
