// What goes into a `Connection`, and what comes out of it.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include <seamless/protocol/basics.hpp>
#include <seamless/protocol/frame.hpp>
#include <seamless/protocol/join.hpp>
#include <seamless/protocol/ticket.hpp>

namespace seamless::client {

struct ConnectionOptions {
  protocol::Join join;
  /// None for an open server.
  std::optional<protocol::Ticket> ticket;
  /// It has played with this `join.resume_key`, and asks for that seat before it tries the ticket.
  bool has_seat = false;
  /// The caller wakes at `next_send`. Otherwise it has frames, and inputs allow for one of those.
  bool wakes_when_due = false;
  protocol::Duration connect_timeout = std::chrono::seconds(10);
  /// A little longer than a server keeps the seat of a silent client.
  protocol::Duration resume_timeout = std::chrono::seconds(33);
};

/// What the server showed this client at one tick.
struct Snapshot {
  protocol::Frame frame;
  /// The `Stage::number` that it belongs to.
  std::uint8_t stage = 0;
  /// False if not all that is in view fitted: an absent body may then still exist.
  bool complete = true;
  /// That of the client's own player, if the frame has it. Its own entity is never stale.
  sim::Motor motor{};
  /// The newest tick whose input had reached the server. Zero before the first.
  sim::Tick acknowledged_input = 0;
  /// False if not all changes to fields fitted, so that `Connection::fields` is still behind.
  bool fields_complete = true;
  /// As `SnapshotPayload::own_events`.
  std::uint16_t own_events = 0;
};

struct ConnectionStats {
  protocol::Duration round_trip{};
  /// The round trip's mean deviation.
  protocol::Duration jitter{};
  /// The share of the server's recent packets that never came.
  double loss = 0;
  /// Whole UDP payloads.
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t packets_received = 0;
  std::uint64_t packets_lost = 0;
  std::uint64_t snapshots = 0;
  /// Authentic packets that failed to decode or failed their checksum.
  std::uint64_t decode_errors = 0;
  std::uint64_t inputs = 0;
  /// Those that differed from the one before.
  std::uint64_t input_changes = 0;
  /// Ticks that the server ran with another input than was meant, by its own count.
  std::uint64_t inputs_missed = 0;
};

}  // namespace seamless::client
