#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <seamless/protocol/payload.hpp>

namespace seamless::protocol {

/// Delivers messages once and in order. They are written, each behind its length, to a stream of
/// bytes that travels in numbered segments: large messages are split and small ones share.
class ReliableChannel {
 public:
  /// How far ahead of what the peer has read a segment may be.
  static constexpr std::size_t window_segments = 64;
  static constexpr std::size_t max_queued_bytes = std::size_t{256} << 10U;

  /// Both ends start from the same `first_sequence`.
  ReliableChannel(std::uint64_t first_sequence, std::size_t max_incoming_message_bytes);

  /// False, and nothing is queued, if that would pass `max_queued_bytes`.
  [[nodiscard]] bool send(ByteView message);
  /// The next segment to send, if any is due. Its data is valid until the channel next changes.
  std::optional<Segment> poll(Time now, Duration resend_timeout);

  void receive(const Segment& segment, Time now);
  /// The peer may send only a window ahead of these calls.
  std::optional<Bytes> next_message();
  /// Makes `poll` send an acknowledgement, though there is nothing new to acknowledge.
  void ping() { acknowledgement_due_ = true; }

  /// Not yet acknowledged.
  std::size_t queued_bytes() const { return unsent_.size() + in_flight_bytes_; }
  /// Nothing to send, to resend or to read.
  bool is_idle() const {
    return !acknowledgement_due_ && queued_bytes() == 0 && arrived_.empty() && unread_.empty();
  }
  /// For how long the peer has left the oldest segment unread.
  Duration stalled_for(Time now) const;
  /// The peer announced a message over the limit. Nothing more will be delivered.
  bool is_broken() const { return broken_; }

 private:
  struct Outgoing {
    Bytes data;
    Time resend_at;
    int sends = 0;
    bool arrived = false;
  };

  void acknowledge(const Segment& segment, Time now);
  Outgoing* due_again(Time now, Duration resend_timeout);
  Outgoing* cut_segment(Time now);
  std::optional<Bytes> take_whole_message();

  Bytes unsent_;
  /// Numbered from `oldest_in_flight_`.
  std::vector<Outgoing> in_flight_;
  std::uint64_t oldest_in_flight_;
  std::size_t in_flight_bytes_ = 0;
  /// Grows with each acknowledgement and halves on loss, so that a download fits a thin link.
  std::size_t congestion_window_bytes_;
  Time congestion_counted_until_;
  Time progressed_at_;

  std::map<std::uint64_t, Bytes> arrived_;
  std::uint64_t next_expected_;
  Bytes unread_;
  std::size_t max_incoming_message_bytes_;
  bool acknowledgement_due_ = false;
  bool broken_ = false;
};

}  // namespace seamless::protocol
