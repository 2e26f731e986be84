#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <utility>

#include <seamless/protocol/basics.hpp>

#include "sim/level/compiled_level.hpp"

namespace seamless::client {

/// Downloaded levels and abilities by hash. Any number of clients and threads may share one.
class LevelCache {
 public:
  /// Beyond these, the level that was used longest ago goes.
  static constexpr std::size_t max_levels_in_memory = 16;
  static constexpr std::size_t max_levels_on_disk = 256;

  /// With a folder, levels outlast the process. One that cannot be used only costs downloads.
  explicit LevelCache(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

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

  std::filesystem::path folder_;
  std::mutex mutex_;
  /// The most recently used first.
  std::deque<sim::SharedLevel> levels_;
  /// The newest first.
  std::deque<std::pair<sim::ScriptsHash, SharedScripts>> abilities_;
};

}  // namespace seamless::client
