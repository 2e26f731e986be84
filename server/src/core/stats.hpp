// What the core reports about itself. Counters only grow: rates are for the reader to take.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/protocol/address.hpp>
#include <seamless/protocol/basics.hpp>
#include <seamless/protocol/reason.hpp>
#include <seamless/protocol/room_setup.hpp>

#include "core/ids.hpp"
#include "core/outbox.hpp"
#include "sim/level/compiled_level.hpp"
#include "sim/rules/match.hpp"

namespace seamless::server {

/// Durations, in buckets a quarter of an octave wide from 4 µs to about 4 s.
struct Histogram {
  static constexpr std::size_t bucket_count = 81;

  /// The last one has no bound.
  std::array<std::uint64_t, bucket_count> buckets{};
  protocol::Duration sum{};

  /// Bucket N holds what is below this, and not below the bound of N - 1.
  static protocol::Duration upper_bound(std::size_t bucket);
  void add(protocol::Duration duration);
  std::uint64_t count() const;
  /// Interpolated within its bucket. Zero when empty.
  protocol::Duration quantile(double share) const;
  Histogram& operator+=(const Histogram& other);
  Histogram& operator-=(const Histogram& earlier);
};

/// Why a datagram was dropped without an answer.
enum class Drop : std::uint8_t {
  malformed,
  unknown_connection,
  replayed,
  unauthentic,
  handshake_budget,
  /// The queue between two threads was full.
  queue_full,
  /// The socket's receive buffer was full.
  kernel,
  send_failed,
  /// A web connection could not take it before a newer one came.
  slow_reader,
};
constexpr std::size_t drop_count = static_cast<std::size_t>(Drop::slow_reader) + 1;
std::string_view name(Drop drop);

struct Counters {
  std::uint64_t packets_in = 0;
  std::uint64_t packets_out = 0;
  std::uint64_t bytes_in = 0;
  std::uint64_t bytes_out = 0;
  std::uint64_t handshakes = 0;
  std::uint64_t joins = 0;
  std::uint64_t path_changes = 0;
  std::uint64_t room_ticks = 0;
  std::uint64_t skipped_ticks = 0;
  /// Ticks that rooms sat out for taking more than their share, and rooms closed for it.
  std::uint64_t slowed_ticks = 0;
  std::uint64_t slow_rooms_closed = 0;
  /// For each client: those sent, and those left out because the shard was late.
  std::uint64_t snapshots = 0;
  std::uint64_t shed_snapshots = 0;
  /// Player ticks that ran on their own input, and those whose input came too late.
  std::uint64_t timely_inputs = 0;
  std::uint64_t late_inputs = 0;
  std::uint64_t ghost_contacts = 0;
  std::array<std::uint64_t, drop_count> drops{};
  /// By `protocol::Reason`.
  std::array<std::uint64_t, protocol::reason_count> refusals{};
  std::array<std::uint64_t, protocol::reason_count> disconnects{};
  /// Of one room's tick, snapshots included.
  Histogram tick_duration;
  /// From a room's deadline to the start of its tick.
  Histogram tick_lateness;
  Histogram round_trip;

  void count(Drop drop, std::uint64_t times = 1) { drops[static_cast<std::size_t>(drop)] += times; }
  Counters& operator+=(const Counters& other);
};

struct ShardStats {
  std::size_t rooms = 0;
  /// Seats taken, and how many of their clients are silent for now.
  std::size_t players = 0;
  std::size_t players_away = 0;
  std::array<std::size_t, transports.size()> players_by_transport{};
  std::size_t spectators = 0;
  /// The smoothed round trip of each player who is not away.
  std::vector<protocol::Duration> round_trips;
  /// The share of about the last second that it was busy.
  double load = 0;
  /// The same for its dearest room alone.
  double max_room_load = 0;
  std::size_t slow_rooms = 0;
  /// When it last reported, which a live shard does ten times a second, even with no room.
  protocol::Time reported_at;
  Counters counters;
};

/// A room that the server had to end. It is for operators: players never see `detail`.
struct RoomFailure {
  enum class Cause : std::uint8_t { rules_failed, too_slow, internal_error };

  std::string room;
  std::string level;
  Cause cause = Cause::internal_error;
  std::string detail;
  protocol::Time at;
};
std::string_view name(RoomFailure::Cause cause);

struct ServerStats {
  std::vector<ShardStats> shards;
  /// The shards' and the gate's together.
  Counters counters;
  /// Including rooms that are on their way to a shard.
  std::size_t rooms = 0;
  bool draining = false;
  /// No new room would be opened: a limit is reached, or every shard is overloaded.
  bool full = false;
  /// A live gate reports ten times a second, as shards do.
  protocol::Time gate_reported_at;
  /// The last few, the newest first.
  std::vector<RoomFailure> room_failures;
  std::size_t journal_bytes = 0;

  /// Over the players of all shards. Nothing if there are none.
  std::optional<protocol::Duration> median_round_trip() const;
};

/// Averages over about the last second.
struct RoomCost {
  /// The share of its shard's time that it takes.
  double load = 0;
  protocol::Duration tick{};
  /// The share of its ticks that it gets to run.
  double speed = 1;
  /// It is being held to its share.
  bool is_slow = false;
};

struct RoomSummary {
  RoomId id = 0;
  std::string name;
  std::string level;
  std::size_t shard = 0;
  std::size_t players = 0;
  std::size_t spectators = 0;
  std::size_t capacity = 0;
  RoomCost cost;
  std::string game;
  std::string code{};
  protocol::RoomSetup setup{};
  /// Seats that the lobby keeps for players on their way.
  std::size_t held = 0;
  sim::Openness openness{};
  /// Anyone may be sent to it by quick play, or see it listed.
  bool is_listed = false;
};

struct PlayerSummary {
  sim::Player player;
  PlayerSerial serial = 0;
  RoomId room = 0;
  std::string room_name;
};

struct PlayerLink {
  sim::Player player;
  PlayerSerial serial = 0;
  protocol::Address address;
  Transport transport = Transport::udp;
  bool away = false;
  protocol::Duration round_trip{};
  /// The share of recent snapshots that it never got.
  double loss = 0;
  double snapshots_per_s = 0;
  std::uint64_t late_inputs = 0;
};

struct RoomDetail {
  RoomSummary summary;
  sim::SharedLevel level;
  sim::Tick tick = 0;
  int tick_rate = 0;
  std::vector<PlayerLink> players;
  /// The bodies' outlines belong to these.
  sim::SharedClasses classes;
  std::vector<sim::Body> bodies;
  /// Indices into `Level::devices`, as a spectator sees them.
  std::vector<std::uint32_t> inactive_devices;
  std::map<std::string, std::string, std::less<>> published;
};

}  // namespace seamless::server
