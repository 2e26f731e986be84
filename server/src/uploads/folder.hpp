// The folder of `--uploads`. docs/player-levels.md has its format.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "uploads/upload.hpp"

namespace seamless::server::uploads {

/// It keeps no index, so opening it takes the same time for any number of levels, and servers may
/// share it. A change is on the disk when its call returns, and a crash leaves a level whole, old
/// or new. Ids must pass `is_level_id`. Each call throws std::system_error if the disk fails it.
class Folder {
 public:
  /// Makes it if need be.
  explicit Folder(std::filesystem::path path);

  void write(const std::string& id, const Upload& upload, bool is_listed) const;
  /// Throws sim::LevelError for a file that is damaged, or from a later release.
  std::optional<Upload> read(const std::string& id) const;
  /// False if there was none.
  bool remove(const std::string& id) const;

  bool is_listed(const std::string& id) const;
  /// Sorted.
  std::vector<std::string> listed() const;

 private:
  std::filesystem::path file_of(const std::string& id) const { return path_ / (id + ".upload"); }
  void unlist(const std::string& id) const;

  std::filesystem::path path_;
  /// Has an empty file for each listed level.
  std::filesystem::path listed_ = path_ / "listed";
  /// For files that are being written.
  std::filesystem::path incoming_ = path_ / "incoming";
};

}  // namespace seamless::server::uploads
