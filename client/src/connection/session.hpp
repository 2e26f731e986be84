#pragma once

#include <deque>
#include <optional>
#include <utility>

#include <seamless/protocol/reliable_channel.hpp>
#include <seamless/protocol/round_trip.hpp>

#include "connection/handshake.hpp"
#include "connection/input_sender.hpp"
#include "connection/level_download.hpp"
#include "connection/snapshot_receiver.hpp"

namespace seamless::client {

/// A connection from its admission on. It wakes up in steps: the Welcome and the first Stage make
/// snapshots readable, and the first snapshot starts the input clock.
class Session {
 public:
  Session(const Handshake::Admission& admission, const ConnectionOptions& options,
          protocol::Time now);

  /// Goes on under the keys of a later handshake, whose server has taken up the same stream.
  void rekey(const Handshake::Admission& admission, protocol::Time now);
  std::uint64_t stream_id() const { return stream_id_; }
  /// Once, if the server has said so.
  std::optional<protocol::Moved> take_move() { return std::exchange(moved_, std::nullopt); }
  /// Whether the server has given up this session's keys, or may have. It then neither sends nor
  /// receives until `rekey`.
  bool is_unkeyed() const { return is_unkeyed_; }
  void unkey() { is_unkeyed_ = true; }
  /// Counts on from an earlier session of the same connection.
  void inherit(const ConnectionStats& stats) { stats_ = stats; }

  // As in Connection.
  const Snapshot* receive(protocol::ByteView datagram, protocol::Time now);
  [[nodiscard]] bool poll(protocol::Time now, protocol::Datagram& datagram);
  protocol::Time next_send() const;
  std::optional<protocol::Message> next_message();
  [[nodiscard]] bool send_message(const protocol::Message& message);
  void request_level();
  void request_abilities(std::uint8_t stage) { abilities_request_ = {stage}; }
  void watch(sim::BodyId body) { watched_ = body; }
  ConnectionStats stats() const;
  const sim::FieldTable& fields() const { return snapshots_->fields(); }

  /// Ends the session, and has `poll` tell the server.
  void leave(protocol::Reason reason);
  /// The same, on the server's word.
  void end(protocol::Leave leave) { ending_ = std::move(leave); }
  const std::optional<protocol::Leave>& ending() const { return ending_; }
  bool is_interrupted() const;
  const std::optional<protocol::Welcome>& welcome() const { return welcome_; }
  /// Null until the first snapshot, and the first Stage.
  InputSender* inputs() { return inputs_ ? &*inputs_ : nullptr; }
  LevelDownload* download() { return download_ ? &*download_ : nullptr; }

 private:
  void count_packet(std::uint64_t counters_passed);
  const Snapshot* receive_snapshot(const protocol::SnapshotPayload& payload, protocol::Time now);
  void read_messages();
  /// False if it is out of place.
  bool take_in(protocol::Message message);
  std::optional<protocol::Payload> next_payload(protocol::Time now);

  bool wakes_when_due_;
  protocol::Duration resume_timeout_;
  protocol::SecureChannel channel_;
  bool is_unkeyed_ = false;
  std::uint64_t stream_id_;
  protocol::ReliableChannel stream_;
  protocol::RoundTrip round_trip_;
  protocol::Time heard_at_;
  protocol::Time polled_at_;
  protocol::Time ping_at_;
  ConnectionStats stats_;

  std::optional<protocol::Welcome> welcome_;
  int tick_rate_ = 0;
  std::optional<SnapshotReceiver> snapshots_;
  std::optional<LevelDownload> download_;
  std::deque<protocol::Message> messages_;
  sim::BodyId watched_ = sim::no_body;
  bool level_request_due_ = false;
  std::optional<protocol::AbilitiesRequest> abilities_request_;
  std::optional<protocol::PathAnswer> path_answer_;
  std::optional<protocol::Leave> ending_;
  int farewells_due_ = 0;
  std::optional<protocol::Moved> moved_;
  std::optional<InputSender> inputs_;
};

}  // namespace seamless::client
