#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include <seamless/protocol/basics.hpp>

#include "sim/level/compiled_level.hpp"

namespace seamless::client {

/// Where levels outlast the process. One that cannot be used only costs downloads.
class LevelStore {
 public:
  virtual ~LevelStore() = default;
  /// Empty if it has none. The bytes are checked, so they may be damaged.
  virtual protocol::Bytes load(const sim::LevelHash& hash) = 0;
  virtual void store(const sim::LevelHash& hash, protocol::ByteView bytes) = 0;
};

/// Beyond this, the level that was used longest ago goes.
constexpr std::size_t max_levels_in_folder = 256;
/// One file for each level. Null for an empty path.
std::shared_ptr<LevelStore> level_folder(const std::string& path);

/// Downloaded levels and abilities by hash. Any number of clients and threads may share one.
class LevelCache {
 public:
  /// Beyond this, the level that was used longest ago goes.
  static constexpr std::size_t max_levels_in_memory = 16;

  explicit LevelCache(std::shared_ptr<LevelStore> store = nullptr) : store_(std::move(store)) {}

  /// Null if it has to be downloaded.
  sim::SharedLevel find(const sim::LevelHash& hash);
  /// Decodes and keeps a download. Throws sim::LevelError.
  sim::SharedLevel add(protocol::ByteView bytes);

  /// The same for abilities, which are small and so are kept in memory alone.
  using SharedScripts = std::shared_ptr<const sim::Scripts>;
  SharedScripts find_abilities(const sim::ScriptsHash& hash);
  void add_abilities(sim::Scripts scripts);

 private:
  sim::SharedLevel recall(const sim::LevelHash& hash);
  sim::SharedLevel remember(sim::SharedLevel level);

  std::shared_ptr<LevelStore> store_;
  std::mutex mutex_;
  /// The most recently used first.
  std::deque<sim::SharedLevel> levels_;
  /// The newest first.
  std::deque<std::pair<sim::ScriptsHash, SharedScripts>> abilities_;
};

}  // namespace seamless::client
