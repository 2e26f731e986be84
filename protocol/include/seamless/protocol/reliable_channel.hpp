#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <seamless/protocol/congestion_window.hpp>
#include <seamless/protocol/payload.hpp>

namespace seamless::protocol {

/// Delivers messages once and in order. They are written, each behind its length, to a stream of
/// bytes that travels in numbered segments: large messages are split and small ones share.
class ReliableChannel {
 public:
  /// How far ahead of what the peer has read a segment may be.
  static constexpr std::size_t window_segments = 64;
  static constexpr std::size_t max_queued_bytes = std::size_t{256} << 10U;

  /// All that another server needs to go on with the same peer.
  struct State {
    std::uint64_t oldest_in_flight = 0;
    std::vector<Bytes> in_flight;
    Bytes unsent;
    std::uint64_t next_expected = 0;
    std::map<std::uint64_t, Bytes> arrived;
    Bytes unread;
  };

  /// Both ends start from the same `first_sequence`.
  ReliableChannel(std::uint64_t first_sequence, std::size_t max_incoming_message_bytes,
                  std::size_t datagram_bytes = max_datagram_bytes);

  State state() const;
  /// In place of all that it has. Whatever was in flight is sent again at once.
  void go_on_from(State state, Time now);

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
  std::size_t unsent_bytes() const { return unsent_.size(); }
  /// Places in the stream: the end of the last message queued, and how far the peer has read.
  std::uint64_t written_bytes() const { return written_bytes_; }
  std::uint64_t acknowledged_bytes() const { return written_bytes_ - queued_bytes(); }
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
    Time sent_at;
    Time resend_at;
    /// How many timeouts lie between the two.
    int backoff = 1;
    bool is_resent = false;
    bool arrived = false;
    /// It was last sent on another path, so its loss says nothing about this one.
    bool is_inherited = false;
  };

  void acknowledge(const Segment& segment, Time now);
  void note_arrivals(std::size_t read, std::uint64_t held, Time now);
  Outgoing* due_again(Time now, Duration resend_timeout);
  Outgoing* cut_segment(Time now);
  std::optional<Bytes> take_whole_message();

  Bytes unsent_;
  std::uint64_t written_bytes_ = 0;
  /// Numbered from `oldest_in_flight_`.
  std::vector<Outgoing> in_flight_;
  std::uint64_t oldest_in_flight_;
  std::size_t in_flight_bytes_ = 0;
  /// Those of them that are not known to have arrived.
  std::size_t on_the_way_bytes_ = 0;
  CongestionWindow congestion_;
  Time last_arrival_at_;
  /// Whatever was sent before this and has not arrived was overtaken.
  Time newest_arrival_sent_at_;
  Time progressed_at_;

  std::map<std::uint64_t, Bytes> arrived_;
  std::uint64_t next_expected_;
  Bytes unread_;
  std::size_t max_incoming_message_bytes_;
  std::size_t segment_bytes_;
  bool acknowledgement_due_ = false;
  bool broken_ = false;
};

}  // namespace seamless::protocol
