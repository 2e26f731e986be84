#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace seamless::importer {

/// Where a map and the files that it refers to are kept.
class FileTree {
 public:
  using Path = std::filesystem::path;

  virtual ~FileTree() = default;

  /// Throws LevelError.
  virtual std::string read(const Path& file) const = 0;
  virtual bool exists(const Path& path) const = 0;
  virtual std::vector<std::string> names_in(const Path& folder) const = 0;
  /// With no "." or ".." left in it.
  virtual Path absolute(const Path& path) const = 0;
  virtual bool is_same_file(const Path& a, const Path& b) const = 0;
  /// The cause and the remedy, when a file that `from` refers to is not there.
  virtual std::string explain_missing(const Path& from) const = 0;
};

/// The machine's own files, for the levels that its operator names.
class DiskTree : public FileTree {
 public:
  std::string read(const Path& file) const override;
  bool exists(const Path& path) const override;
  std::vector<std::string> names_in(const Path& folder) const override;
  Path absolute(const Path& path) const override;
  bool is_same_file(const Path& a, const Path& b) const override;
  std::string explain_missing(const Path& from) const override;
};

/// An upload's files. They never touch the disk, so no path leads out of them.
class MemoryTree : public FileTree {
 public:
  /// False if the name is taken.
  bool add(const Path& file, std::string bytes);
  /// As they were added.
  const std::vector<Path>& files() const { return added_; }

  std::string read(const Path& file) const override;
  bool exists(const Path& path) const override;
  std::vector<std::string> names_in(const Path& folder) const override;
  Path absolute(const Path& path) const override;
  bool is_same_file(const Path& a, const Path& b) const override;
  std::string explain_missing(const Path& from) const override;

 private:
  std::vector<Path> added_;
  /// These two are by absolute path.
  std::map<std::string, std::string> contents_;
  std::map<std::string, std::set<std::string>> folders_;
};

}  // namespace seamless::importer
