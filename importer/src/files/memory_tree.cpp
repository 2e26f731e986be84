#include "files/file_tree.hpp"
#include "limits.hpp"

namespace seamless::importer {

bool MemoryTree::add(const Path& file, std::string bytes) {
  const Path whole = absolute(file);
  if (!contents_.emplace(whole.native(), std::move(bytes)).second) return false;
  added_.push_back(file);
  for (Path path = whole; path.has_relative_path(); path = path.parent_path()) {
    folders_[path.parent_path().native()].insert(path.filename());
  }
  return true;
}

std::string MemoryTree::read(const Path& file) const {
  const auto found = contents_.find(absolute(file).native());
  if (found == contents_.end()) refuse("this is not a file of the upload");
  return found->second;
}

bool MemoryTree::exists(const Path& path) const {
  const std::string whole = absolute(path);
  return contents_.contains(whole) || folders_.contains(whole);
}

std::vector<std::string> MemoryTree::names_in(const Path& folder) const {
  const auto found = folders_.find(absolute(folder).native());
  if (found == folders_.end()) return {};
  return {found->second.begin(), found->second.end()};
}

FileTree::Path MemoryTree::absolute(const Path& path) const {
  // The top is a folder of its own, since nothing looks for a Tiled project in the root.
  const Path whole = ("/upload" / path).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

bool MemoryTree::is_same_file(const Path& a, const Path& b) const {
  return absolute(a) == absolute(b);
}

std::string MemoryTree::explain_missing(const Path& /*from*/) const {
  return "the file is not in the upload; embed it in the map, or send a zip that has both";
}

}  // namespace seamless::importer
