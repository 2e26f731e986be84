#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <unordered_map>

#include <seamless/http/tcp_listener.hpp>

#include "core/options.hpp"

namespace seamless::server::uploads {

struct Loaded {
  /// Null if there is no such level, or it was refused.
  sim::SharedLevel level;
  /// Of all that went into it, so that the same upload is not imported twice.
  sim::LevelHash fingerprint{};
  /// After this, its source is asked again.
  protocol::Time fresh_until{};
};

struct CacheUse {
  std::size_t levels = 0;
  std::size_t bytes = 0;
};

/// The levels that were asked for last, up to a size. Rooms keep theirs whatever it drops.
class Cache {
 public:
  /// Gets what the cache had, if anything. It runs on the cache's threads, and must not throw.
  using Load = std::function<Loaded(const std::string& id, const Loaded& stale)>;

  Cache(std::size_t most_bytes, Load load);
  ~Cache() { loaders_.stop(); }

  /// Never waits. All who ask for one level share one load.
  StoredLevel find(const std::string& id);
  /// These two also void a load that is under way.
  void put(const std::string& id, Loaded loaded);
  void forget(const std::string& id);

  CacheUse use() const;

 private:
  struct Entry {
    std::string id;
    Loaded loaded{};
    std::size_t bytes = 0;
    /// The number of the load that it waits for, or 0.
    std::uint64_t load = 0;
  };
  using Entries = std::list<Entry>;

  Entry& touch(const std::string& id);
  void finish_load(const std::string& id, std::uint64_t load, Loaded loaded);
  void fill(Entry& entry, Loaded loaded);
  void drop(Entries::iterator entry);

  const std::size_t most_bytes_;
  const Load load_;
  mutable std::mutex mutex_;
  /// The most recently used first.
  Entries entries_;
  std::unordered_map<std::string, Entries::iterator> by_id_;
  CacheUse use_;
  std::uint64_t loads_begun_ = 0;
  std::uint64_t loads_finished_ = 0;
  http::Workers loaders_;
};

}  // namespace seamless::server::uploads
