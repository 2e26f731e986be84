#pragma once

#include <cstdint>
#include <optional>

#include <seamless/protocol/message.hpp>
#include <seamless/protocol/reliable_channel.hpp>
#include <seamless/protocol/secure_channel.hpp>

#include "core/shard/context.hpp"
#include "core/shard/input_buffer.hpp"
#include "core/shard/level_sender.hpp"
#include "core/shard/path.hpp"
#include "core/shard/snapshot_sender.hpp"

namespace seamless::server {

/// The server's end of one client's connection.
class Session {
 public:
  Session(const Admit& admit, const sim::World& world, ShardContext& context, protocol::Time now);

  SessionState state(protocol::Time now) const;
  void go_on_from(const SessionState& state, protocol::Time now);
  /// For a member of a room that has just come to this server. It queues messages, sends nothing,
  /// and waits for its client's own session to take its place.
  void stand_in(protocol::Time heard_at);

  void receive(protocol::ByteView datagram, const Route& from, protocol::Time now);
  sim::PlayerInput take_input(protocol::Time now);
  protocol::ComingButtons coming_buttons(sim::Buttons held) const { return inputs_.coming(held); }
  std::optional<protocol::Message> next_message();

  /// Queues an encoded message. If the queue is full, the session ends.
  void post(protocol::ByteView message);
  /// As `post`, for a Stage. It ends any download.
  void post_stage(protocol::ByteView message);
  /// As `post`, for an Event about `body`.
  void post_event(protocol::ByteView message, sim::BodyId body);
  /// Ends the session if its client is too old for the room.
  void require(const protocol::RoomNeeds& needs);
  /// Streams the stage's level, once.
  void start_download(sim::SharedLevel level, const protocol::LevelRequest& request);
  /// Likewise.
  void send_abilities(const sim::Scripts& scripts);

  void send_snapshot(SnapshotSource& source, std::uint8_t stage, const TickTime& time);
  /// Sends what is due of the reliable stream, and ends a session that has had its time.
  void flush(protocol::Time now);

  /// The first reason stands. The room removes the session after its tick.
  void end(protocol::Leave leave);
  const std::optional<protocol::Leave>& ending() const { return ending_; }
  /// Its last word, sealed. Empty for a stand-in.
  protocol::Datagram farewell(const protocol::Payload& word);

  protocol::ConnectionId id() const { return channel_.id(); }
  RoomId room() const { return room_; }
  const Route& route() const { return path_.route(); }
  const sim::Player& player() const { return player_; }
  bool is_stand_in() const { return is_stand_in_; }
  bool has_seat() const { return player_.id != sim::no_body; }
  /// Silent for so long that nothing is sent to it, though it keeps its seat.
  bool is_away(protocol::Time now) const;
  bool is_loading(protocol::Time now) const { return level_.is_awaited(stream_) && !is_away(now); }
  bool has_unacknowledged_messages() const { return stream_.queued_bytes() > 0; }
  protocol::Duration round_trip() const { return snapshots_.link().round_trip().mean(); }
  PlayerLink link(double room_snapshots_per_s, protocol::Time now) const;

 private:
  friend class Prefetcher;

  void handle(const protocol::Payload& payload, const Route& from, protocol::Time now);
  void send(const protocol::Payload& payload, const Route& route);

  ShardContext& context_;
  protocol::Time heard_at_;
  protocol::SecureChannel channel_;
  InputBuffer inputs_;
  SnapshotSender snapshots_;
  Path path_;
  protocol::ReliableChannel stream_;
  LevelSender level_;
  std::optional<protocol::Leave> ending_;
  sim::Player player_;
  PlayerSerial serial_;
  RoomId room_;
  std::uint64_t stream_id_;
  std::uint16_t datagram_bytes_;
  std::uint16_t own_events_ = 0;
  bool is_stand_in_ = false;
};

}  // namespace seamless::server
