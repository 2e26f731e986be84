#pragma once

#include <cstddef>
#include <cstdint>

#include <seamless/protocol/message.hpp>
#include <seamless/protocol/reliable_channel.hpp>

namespace seamless::server {

/// Feeds one stage's level and abilities into a session's stream, and knows whether the client
/// waits for them.
class LevelSender {
 public:
  LevelSender() = default;
  /// For the stage whose message is the last in `stream`.
  explicit LevelSender(const protocol::ReliableChannel& stream)
      : loaded_at_byte_(stream.written_bytes()) {}

  /// Only the first request counts.
  void start(sim::SharedLevel level, const protocol::LevelRequest& request);
  /// Likewise. False if the stream is full.
  [[nodiscard]] bool send_abilities(const sim::Scripts& scripts, protocol::ReliableChannel& stream);
  /// Keeps just ahead of what the stream can send, so that other messages do not queue long.
  void feed(protocol::ReliableChannel& stream);

  bool is_sending() const { return level_ != nullptr; }
  /// A client that lacks the level asks for it as it acknowledges the stage. So it has the level
  /// once it has acknowledged the stage and every chunk that it asked for.
  bool is_awaited(const protocol::ReliableChannel& stream) const {
    return level_ || stream.acknowledged_bytes() < loaded_at_byte_;
  }

 private:
  /// Null unless there is more to send.
  sim::SharedLevel level_;
  bool is_compressed_ = false;
  bool has_sent_abilities_ = false;
  std::size_t sent_bytes_ = 0;
  std::uint64_t loaded_at_byte_ = 0;
};

}  // namespace seamless::server
