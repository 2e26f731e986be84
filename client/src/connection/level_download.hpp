#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <seamless/protocol/message.hpp>

namespace seamless::client {

/// Gathers the chunks of one stage's level, which the server may or may not compress.
class LevelDownload {
 public:
  explicit LevelDownload(const protocol::Stage& stage)
      : stage_(stage.number), hash_(stage.level_hash), level_bytes_(stage.level_bytes) {}

  protocol::LevelRequest request() const { return {.stage = stage_, .accepts_zstd = true}; }
  /// False if the bytes are not the ones that the stage announced.
  [[nodiscard]] bool add(const protocol::LevelChunk& chunk);
  double progress() const;
  std::optional<protocol::Bytes> take();

 private:
  std::size_t expected_bytes() const { return zstd_bytes_ > 0 ? zstd_bytes_ : level_bytes_; }

  std::uint8_t stage_;
  sim::LevelHash hash_;
  std::size_t level_bytes_;
  std::size_t zstd_bytes_ = 0;
  std::size_t received_bytes_ = 0;
  protocol::Bytes chunks_;
  std::optional<protocol::Bytes> level_;
};

}  // namespace seamless::client
