#include "connection/level_download.hpp"

#include <utility>

namespace seamless::client {

bool LevelDownload::add(const protocol::LevelChunk& chunk) {
  if (chunk.data.size() > size_ - received_) return false;
  bytes_.insert(bytes_.end(), chunk.data.begin(), chunk.data.end());
  received_ += chunk.data.size();
  if (received_ < size_) return true;

  const bool matches = sim::hash_level(bytes_) == hash_;
  if (!matches) bytes_.clear();
  return matches;
}

double LevelDownload::progress() const {
  return size_ > 0 ? static_cast<double>(received_) / static_cast<double>(size_) : 0;
}

std::optional<protocol::Bytes> LevelDownload::take() {
  if (received_ < size_ || bytes_.empty()) return std::nullopt;
  return std::exchange(bytes_, {});
}

}  // namespace seamless::client
