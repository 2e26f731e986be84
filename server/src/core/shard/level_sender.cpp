#include "core/shard/level_sender.hpp"

#include <algorithm>
#include <utility>

namespace seamless::server {
namespace {

/// More than a session sends in a tick.
constexpr std::size_t level_chunk_bytes = std::size_t{8} << 10U;

}  // namespace

void LevelSender::start(sim::SharedLevel level, const protocol::LevelRequest& request) {
  if (sent_bytes_ > 0) return;
  is_compressed_ = request.accepts_zstd && !level->compressed.empty();
  level_ = std::move(level);
}

bool LevelSender::send_abilities(const sim::Scripts& scripts, protocol::ReliableChannel& stream) {
  if (std::exchange(has_sent_abilities_, true)) return true;
  if (!stream.send(protocol::encode_message(protocol::AbilityScripts{scripts}))) return false;
  loaded_at_byte_ = stream.written_bytes();
  return true;
}

void LevelSender::feed(protocol::ReliableChannel& stream) {
  if (!level_ || stream.unsent_bytes() >= level_chunk_bytes) return;
  const protocol::ByteView whole = is_compressed_ ? level_->compressed : level_->bytes;
  const protocol::ByteView part =
      whole.subspan(sent_bytes_, std::min(whole.size() - sent_bytes_, level_chunk_bytes));
  const protocol::LevelChunk chunk{{part.begin(), part.end()},
                                   static_cast<std::uint32_t>(is_compressed_ ? whole.size() : 0)};
  if (!stream.send(protocol::encode_message(chunk))) return;
  loaded_at_byte_ = stream.written_bytes();
  sent_bytes_ += part.size();
  if (sent_bytes_ == whole.size()) level_.reset();
}

}  // namespace seamless::server
