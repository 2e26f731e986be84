#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <seamless/client/internal/connection_types.hpp>
#include <seamless/protocol/basics.hpp>
#include <seamless/protocol/message.hpp>
#include <seamless/protocol/payload.hpp>
#include <seamless/protocol/reason.hpp>

#include "sim/core/field_table.hpp"

namespace seamless::client {

/// A client's end of the wire: handshake, sealing, snapshots, reliable messages and the clock.
/// It does no I/O. Each frame, pass in what arrived, `advance` the inputs, and send what `poll`
/// gives. The socket may change at any time.
///
/// When its room moves or its server falls silent, it asks for its seat with a fresh handshake. If
/// the server cannot go on from where the session was, a second `Welcome` starts it afresh.
class Connection {
 public:
  enum class State : std::uint8_t {
    connecting,
    connected,
    /// The server has been silent for a second. The session resumes by itself while it lasts.
    interrupted,
    closed,
  };

  Connection(ConnectionOptions options, protocol::Time now);
  Connection(Connection&& other) noexcept;
  Connection& operator=(Connection&& other) noexcept;
  ~Connection();

  /// Returns the snapshot, if the datagram held a newer one. It is valid until the next call.
  const Snapshot* receive(protocol::ByteView datagram, protocol::Time now);
  /// As of the newest snapshot, and of its stage. There must have been one.
  const sim::FieldTable& fields() const;
  /// Runs the timers, and fills `datagram` if one is due. Call it until it returns false.
  [[nodiscard]] bool poll(protocol::Time now, protocol::Datagram& datagram);
  /// Once, when the room has moved: where all further datagrams have to go.
  std::optional<protocol::Destination> take_destination();
  /// When `advance` and `poll` may next have a datagram to make, for callers that sleep.
  protocol::Time next_send() const;

  /// If a tick's input is due, records `input` for it and returns the tick. Call it until it
  /// returns nothing; spectators too. Ticks only go up, by one unless the clock had to jump.
  std::optional<sim::Tick> advance(protocol::Time now, const sim::PlayerInput& input);
  std::optional<sim::Tick> advance(protocol::Time now, sim::Buttons buttons) {
    return advance(now, sim::PlayerInput{buttons});
  }
  /// The clock that `advance` follows, in ticks: the input for tick N is due when it reaches N.
  /// It runs ahead of the server by as much as inputs need to arrive in time.
  double input_clock(protocol::Time now) const;

  /// In order, each once. Level chunks do not show up here.
  std::optional<protocol::Message> next_message();
  /// False if it is over `sim::max_message_bytes`, or the queue is full, or there is no session.
  [[nodiscard]] bool send_message(std::string_view data);

  /// Asks for the level of the newest `Stage`.
  void request_level();
  /// From 0 to 1.
  double level_progress() const;
  /// The downloaded bytes, once, when they are whole and match the stage's hash.
  std::optional<protocol::Bytes> take_level();
  /// The answer comes as a message, unless another stage has begun.
  void request_abilities(std::uint8_t stage);

  /// Centres the view on a body while this client has none of its own.
  void watch(sim::BodyId body);
  /// Gives up the seat. Send what `poll` then gives.
  void leave();

  State state() const;
  /// An answer may come at any moment, so a caller that sleeps should look often.
  bool is_shaking_hands() const;
  /// Once closed: why, and a sentence for the player with any detail that the server gave.
  protocol::Reason close_reason() const;
  const std::string& close_text() const;
  /// `no_body` for a spectator, and until connected.
  sim::PlayerId player() const;
  ConnectionStats stats() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace seamless::client
