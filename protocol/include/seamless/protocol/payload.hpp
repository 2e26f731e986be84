// What sealed datagrams hold: schemas/packet.fbs, as plain structs.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include <seamless/protocol/basics.hpp>
#include <seamless/protocol/join.hpp>
#include <seamless/protocol/reason.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::protocol {

/// The most that a datagram holds after its header and tag.
constexpr std::size_t max_plaintext_bytes = max_datagram_bytes - 25;
/// For `Segment::data`, or a snapshot's `delta` and `fields` together, in datagrams of this size.
/// The rest is the seal's and the framing's.
constexpr std::size_t content_bytes_in(std::size_t datagram_bytes) { return datagram_bytes - 80; }
constexpr std::size_t max_content_bytes = content_bytes_in(max_datagram_bytes);
constexpr std::size_t max_inputs_per_packet = 64;
/// An input stands until the next, but no longer than this. It rides out a burst of loss, and is
/// too short to run anyone far off a ledge.
constexpr sim::Tick input_lifetime(int tick_rate) { return tick_rate * 3 / 10; }
constexpr std::size_t max_detail_bytes = 256;
/// In ticks. A client that has acknowledged nothing newer is sent full state.
constexpr sim::Tick max_baseline_age = 255;

/// Both ends say how long they held a packet before acknowledging it, so that the other can take
/// that off the round trip. This value stands for "too long to tell, or nothing to acknowledge".
constexpr std::uint8_t unknown_hold = 255;

constexpr std::uint8_t to_hold_ms(Duration held) {
  const auto milliseconds = std::chrono::round<std::chrono::milliseconds>(held).count();
  return milliseconds < 0 ? 0 : milliseconds < unknown_hold ? milliseconds : unknown_hold;
}

struct Input {
  std::uint32_t newest_tick = 0;
  /// One a tick, from the oldest change that is not acknowledged to `newest_tick`.
  ByteView buttons;
  /// The newest snapshot that the client has decoded.
  std::uint32_t snapshot_tick = 0;
  std::uint8_t snapshot_hold_ms = unknown_hold;
  /// A count that wraps round, from which the server works out the loss.
  std::uint8_t snapshots_received = 0;
  sim::BodyId watched_body = sim::no_body;
  /// For `ExtrasReader`.
  ByteView extras{};
};

/// The server's word on a client's inputs.
struct InputReceipt {
  /// The newest tick received, less the snapshot's.
  std::int16_t ahead = 0;
  /// From its arrival to the deadline of the snapshot's tick.
  std::uint8_t hold_ms = unknown_hold;
  /// Ticks that ran with another input than was meant: a count that wraps round.
  std::uint8_t missed = 0;
};

constexpr unsigned own_events_modulus = 4096;

struct SnapshotPayload {
  /// With a baseline, only the low half travels.
  std::uint32_t tick = 0;
  /// Of the frame, XOR that of the motor. Only the low half travels.
  std::uint32_t checksum = 0;
  /// How many ticks older the baseline is. Zero for full state.
  std::uint8_t baseline_age = 0;
  std::uint8_t stage = 0;
  bool complete = true;
  /// None until the first input.
  std::optional<InputReceipt> receipt;
  ByteView delta;
  /// For `apply_field_delta`.
  ByteView fields{};
  bool fields_complete = true;
  /// How many Event messages about the client's own player have been sent by this tick, modulo
  /// `own_events_modulus`. With it a client knows whether any is still on its way.
  std::uint16_t own_events = 0;
};

struct Segment {
  std::uint16_t next_expected = 0;
  /// Bit N is set if segment `next_expected + N` has arrived.
  std::uint64_t held = 0;
  std::uint16_t sequence = 0;
  /// Empty in a bare acknowledgement.
  ByteView data;
};

struct Accept {
  /// Replaces the one from the handshake, and names the shard that has the room.
  std::uint32_t connection_id = 0;
  /// Where both ends' packet counters and segment numbers go on from.
  std::uint64_t first_counter = 1;
  /// Names the reliable stream. If it is the Join's, that goes on where it was.
  std::uint64_t stream = 0;
};

/// Where clients find a server. Each is empty for "where you found this one".
struct Destination {
  /// The UDP port, as "host:port".
  std::string server;
  /// The web port's URL.
  std::string web;

  friend bool operator==(const Destination&, const Destination&) = default;
};
constexpr std::size_t max_destination_bytes = 300;

/// The room is on another server now. It ends a session, or answers a Join.
struct Moved {
  Destination to;
  /// Shows that server that this one has given the room up.
  std::uint64_t move = 0;
};

struct Leave {
  Reason reason = Reason::unknown;
  /// Cut to `max_detail_bytes`.
  std::string detail;
};

struct PathChallenge {
  std::uint64_t token = 0;
};

struct PathAnswer {
  std::uint64_t token = 0;
};

/// A kind that a later release added. Pass over it.
struct UnknownPayload {};

using Payload = std::variant<Input, SnapshotPayload, Segment, Join, Accept, Leave, PathChallenge,
                             PathAnswer, Moved, UnknownPayload>;
constexpr std::uint8_t first_sealed_kind = 16;
constexpr std::uint8_t snapshot_kind = 25;
/// The kind byte of each of those.
constexpr std::array<std::uint8_t, std::variant_size_v<Payload>> payload_kinds{
    first_sealed_kind, snapshot_kind, 18, 19, 20, 21, 22, 23, 24, 255};

struct Plaintext {
  std::uint8_t kind = 0;
  std::size_t size = 0;
  alignas(std::uint64_t) std::array<std::uint8_t, max_plaintext_bytes> data;
};

/// Allocates nothing. Throws std::length_error if the payload is over its limits.
void encode_payload(const Payload& payload, Plaintext& plaintext);
/// Empty if it is malformed. The views in the result point into `plaintext`.
std::optional<Payload> decode_payload(const Plaintext& plaintext);

}  // namespace seamless::protocol
