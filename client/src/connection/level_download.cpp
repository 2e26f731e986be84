#include "connection/level_download.hpp"

#include <utility>

#include "sim/level/compression.hpp"

namespace seamless::client {

bool LevelDownload::add(const protocol::LevelChunk& chunk) {
  if (received_bytes_ == 0) zstd_bytes_ = chunk.zstd_bytes;
  if (chunk.zstd_bytes != zstd_bytes_ || zstd_bytes_ > level_bytes_ ||
      chunk.data.size() > expected_bytes() - received_bytes_) {
    return false;
  }
  chunks_.insert(chunks_.end(), chunk.data.begin(), chunk.data.end());
  received_bytes_ += chunk.data.size();
  if (received_bytes_ < expected_bytes()) return true;

  protocol::Bytes whole = std::exchange(chunks_, {});
  level_ = zstd_bytes_ > 0 ? sim::decompress_level(whole, level_bytes_) : std::move(whole);
  if (level_ && sim::hash_level(*level_) != hash_) level_.reset();
  return level_.has_value();
}

double LevelDownload::progress() const {
  if (received_bytes_ == 0) return 0;
  return static_cast<double>(received_bytes_) / static_cast<double>(expected_bytes());
}

std::optional<protocol::Bytes> LevelDownload::take() { return std::exchange(level_, std::nullopt); }

}  // namespace seamless::client
