#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <seamless/client/internal/level_cache.hpp>

namespace seamless::client {
namespace {

namespace fs = std::filesystem;

constexpr const char* extension = ".seamless-level";

fs::path file_of(const fs::path& folder, const sim::LevelHash& hash) {
  return folder / fmt::format("{:02x}{}", fmt::join(hash, ""), extension);
}

/// Null unless the file holds just that level.
sim::SharedLevel load(const fs::path& file, const sim::LevelHash& hash) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error || size > sim::max_compiled_level_bytes) return nullptr;
  protocol::Bytes bytes(size);
  std::ifstream(file, std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));
  try {
    sim::SharedLevel level = sim::decode_level(bytes);
    fs::last_write_time(file, fs::file_time_type::clock::now(), error);
    return level->hash == hash ? level : nullptr;
  } catch (const sim::LevelError&) {
    return nullptr;
  }
}

void evict_oldest(const fs::path& folder) {
  std::error_code error;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    if (entry->path().extension() != extension) continue;
    files.emplace_back(entry->last_write_time(error), entry->path());
  }
  std::ranges::sort(files, std::greater<>());
  for (std::size_t i = LevelCache::max_levels_on_disk; i < files.size(); ++i) {
    fs::remove(files[i].second, error);
  }
}

/// A file that is cut short, or read while it is written, fails its hash and is fetched again.
void store(const fs::path& folder, const sim::CompiledLevel& level) {
  std::error_code error;
  fs::create_directories(folder, error);
  std::ofstream(file_of(folder, level.hash), std::ios::binary)
      .write(reinterpret_cast<const char*>(level.bytes.data()),
             static_cast<std::streamsize>(level.bytes.size()));
  evict_oldest(folder);
}

}  // namespace

sim::SharedLevel LevelCache::find(const sim::LevelHash& hash) {
  const std::lock_guard lock(mutex_);
  if (sim::SharedLevel level = recall(hash)) return level;
  if (folder_.empty()) return nullptr;
  sim::SharedLevel level = load(file_of(folder_, hash), hash);
  return level ? remember(std::move(level)) : nullptr;
}

sim::SharedLevel LevelCache::add(protocol::ByteView bytes) {
  sim::SharedLevel level = sim::decode_level(bytes);
  const std::lock_guard lock(mutex_);
  if (sim::SharedLevel known = recall(level->hash)) return known;
  if (!folder_.empty()) store(folder_, *level);
  return remember(std::move(level));
}

LevelCache::SharedScripts LevelCache::find_abilities(const sim::ScriptsHash& hash) {
  const std::lock_guard lock(mutex_);
  for (const auto& [known, scripts] : abilities_) {
    if (known == hash) return scripts;
  }
  return nullptr;
}

void LevelCache::add_abilities(sim::Scripts scripts) {
  const sim::ScriptsHash hash = sim::hash_scripts(scripts);
  const std::lock_guard lock(mutex_);
  abilities_.emplace_front(hash, std::make_shared<const sim::Scripts>(std::move(scripts)));
  if (abilities_.size() > max_levels_in_memory) abilities_.pop_back();
}

sim::SharedLevel LevelCache::recall(const sim::LevelHash& hash) {
  const auto found = std::ranges::find(levels_, hash, &sim::CompiledLevel::hash);
  if (found == levels_.end()) return nullptr;
  std::rotate(levels_.begin(), found, std::next(found));
  return levels_.front();
}

sim::SharedLevel LevelCache::remember(sim::SharedLevel level) {
  levels_.push_front(std::move(level));
  if (levels_.size() > max_levels_in_memory) levels_.pop_back();
  return levels_.front();
}

}  // namespace seamless::client
