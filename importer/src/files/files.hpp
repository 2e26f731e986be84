// The importer's only way to a file. That confines an upload, and tells a reload what has changed.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "files/file_tree.hpp"
#include "sim/level/compiled_level.hpp"

namespace seamless::importer {

/// What some work learnt from the files. While all of it holds, the work has the same result.
struct Dependencies {
  using Path = std::filesystem::path;

  /// Empty for a file that could not be read.
  std::map<Path, std::optional<sim::LevelHash>> contents;
  /// By folder and name. A file that was missing counts, since it may appear.
  std::map<std::pair<Path, Path>, std::optional<Path>> entries;
  /// By folder.
  std::map<Path, std::vector<Path>> projects;
};

/// One look at a tree: it lists each folder once, however many maps are in it.
class Files {
 public:
  using Path = std::filesystem::path;

  explicit Files(const FileTree& tree) : tree_(tree) {}

  /// The file's text, without a byte-order mark and converted if it is UTF-16. Throws LevelError.
  std::string read_text(const Path& file);
  /// Finds `path` below `folder`, in whatever letter case it has there.
  std::optional<Path> find(const Path& folder, const Path& path);
  /// Finds the file that `from` refers to, perhaps as Windows wrote it. Throws LevelError.
  Path resolve_reference(const Path& from, std::string_view reference);
  /// The folder's .tiled-project files, sorted by name.
  std::vector<Path> projects_in(const Path& folder);
  const FileTree& tree() const { return tree_; }

  /// Of the calls since the last of these.
  Dependencies take_dependencies() { return std::exchange(dependencies_, {}); }
  bool still_hold(const Dependencies& dependencies);

 private:
  struct Listing {
    /// By their lower case.
    std::map<std::string, std::string> names;
    std::vector<Path> projects;
  };

  const Listing& listing_of(const Path& folder);
  std::optional<Path> entry_of(const Path& folder, const Path& name);
  const std::optional<sim::LevelHash>& hash_of(const Path& file);

  const FileTree& tree_;
  std::map<std::string, Listing> listings_;
  std::map<std::string, std::optional<sim::LevelHash>> hashes_;
  Dependencies dependencies_;
};

}  // namespace seamless::importer
