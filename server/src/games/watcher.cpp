#include "games/watcher.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "games/game_folder.hpp"

namespace seamless::server {
namespace {

bool is_source(const std::filesystem::path& file) {
  constexpr auto extensions = std::to_array<std::string_view>(
      {".lua", ".toml", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".tiled-project", ".ldtk",
       ".ldtkl", ".json", ".xml"});
  return std::ranges::count(extensions, in_lower_case(file.extension().string())) > 0;
}

}  // namespace

Watcher::Watcher(const std::set<std::filesystem::path>& roots) {
  for (const std::filesystem::path& root : roots) roots_.push_back({root, list(root)});
}

Watcher::Files Watcher::list(const std::filesystem::path& root) {
  namespace fs = std::filesystem;
  constexpr int deepest = 8;
  std::error_code error;
  const bool is_folder = fs::is_directory(root, error);
  Files files;
  for (fs::recursive_directory_iterator
           entry(is_folder ? root : fs::absolute(root).parent_path(),
                 fs::directory_options::follow_directory_symlink, error),
       end;
       entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const bool is_left_out = name.starts_with('.') || name == "tests";
    if (is_left_out || !is_folder || entry.depth() == deepest) entry.disable_recursion_pending();
    if (is_left_out || !is_source(entry->path())) continue;
    files[entry->path()] = {entry->last_write_time(error), entry->file_size(error)};
  }
  return files;
}

std::set<std::filesystem::path> Watcher::look() {
  std::set<std::filesystem::path> settled;
  for (Root& root : roots_) {
    const Files earlier = std::exchange(root.seen, list(root.path));
    if (std::exchange(root.has_changed, root.seen != earlier) && !root.has_changed)
      settled.insert(root.path);
  }
  return settled;
}

}  // namespace seamless::server
