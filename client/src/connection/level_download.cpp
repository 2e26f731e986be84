#include "connection/level_download.hpp"

#include <utility>

#include <sodium.h>

namespace seamless::client {

bool LevelDownload::add(const protocol::LevelChunk& chunk) {
  if (chunk.data.size() > size_ - received_) return false;
  bytes_.insert(bytes_.end(), chunk.data.begin(), chunk.data.end());
  received_ += chunk.data.size();
  if (received_ < size_) return true;

  sim::LevelHash hash{};
  crypto_generichash(hash.data(), hash.size(), bytes_.data(), bytes_.size(), nullptr, 0);
  if (hash != hash_) bytes_.clear();
  return hash == hash_;
}

double LevelDownload::progress() const {
  return size_ > 0 ? static_cast<double>(received_) / static_cast<double>(size_) : 0;
}

std::optional<protocol::Bytes> LevelDownload::take() {
  if (received_ < size_ || bytes_.empty()) return std::nullopt;
  return std::exchange(bytes_, {});
}

}  // namespace seamless::client
