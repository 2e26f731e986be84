#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace seamless::server {

/// Notices when scripts and levels are saved. It looks rather than listens, since a folder that a
/// container shares with Windows or macOS raises no events.
class Watcher {
 public:
  /// Each root is a folder, or a level's file, whose tilesets lie beside it.
  explicit Watcher(const std::set<std::filesystem::path>& roots);

  /// The roots in which something has changed, and has then stayed the same since the last call.
  /// An editor may be half-way through a file, or through saving several.
  std::set<std::filesystem::path> look();

 private:
  using Files =
      std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  struct Root {
    std::filesystem::path path;
    Files seen;
    bool has_changed = false;
  };

  static Files list(const std::filesystem::path& root);

  std::vector<Root> roots_;
};

}  // namespace seamless::server
