#include <algorithm>

#include <seamless/client/internal/level_cache.hpp>

namespace seamless::client {
namespace {

/// Null unless the bytes are just that level.
sim::SharedLevel checked(protocol::ByteView bytes, const sim::LevelHash& hash) {
  if (bytes.empty()) return nullptr;
  try {
    sim::SharedLevel level = sim::decode_level(bytes);
    return level->hash == hash ? level : nullptr;
  } catch (const sim::LevelError&) {
    return nullptr;
  }
}

}  // namespace

sim::SharedLevel LevelCache::find(const sim::LevelHash& hash) {
  const std::lock_guard lock(mutex_);
  if (sim::SharedLevel level = recall(hash)) return level;
  if (!store_) return nullptr;
  sim::SharedLevel level = checked(store_->load(hash), hash);
  return level ? remember(std::move(level)) : nullptr;
}

sim::SharedLevel LevelCache::add(protocol::ByteView bytes) {
  sim::SharedLevel level = sim::decode_level(bytes);
  const std::lock_guard lock(mutex_);
  if (sim::SharedLevel known = recall(level->hash)) return known;
  if (store_) store_->store(level->hash, level->bytes);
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
