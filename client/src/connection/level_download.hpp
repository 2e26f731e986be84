#pragma once

#include <optional>

#include <seamless/protocol/message.hpp>

namespace seamless::client {

/// Gathers the chunks of one stage's level.
class LevelDownload {
 public:
  explicit LevelDownload(const protocol::Stage& stage)
      : stage_(stage.number), hash_(stage.level_hash), size_(stage.level_bytes) {}

  protocol::LevelRequest request() const { return {stage_}; }
  /// False if the bytes are not the ones that the stage announced.
  [[nodiscard]] bool add(const protocol::LevelChunk& chunk);
  double progress() const;
  std::optional<protocol::Bytes> take();

 private:
  std::uint8_t stage_;
  sim::LevelHash hash_;
  std::size_t size_;
  std::size_t received_ = 0;
  protocol::Bytes bytes_;
};

}  // namespace seamless::client
