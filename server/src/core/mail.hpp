// All that passes between the gate and the shards. The gate decides which rooms exist and who sits
// where; a shard runs its rooms and reports what has ended.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <seamless/protocol/secure_channel.hpp>

#include "core/carried.hpp"
#include "core/ids.hpp"
#include "core/options.hpp"
#include "core/outbox.hpp"
#include "core/stats.hpp"

namespace seamless::server {

/// A connection id is, from its low end: a steering byte (zero for the gate, else one more than
/// the shard's number), 16 bits of slot in that shard's table, and a byte that tells apart the
/// slot's successive users.
constexpr std::size_t slots_per_shard = std::size_t{1} << 16U;

constexpr protocol::ConnectionId make_connection_id(std::size_t shard, std::size_t slot,
                                                    std::uint8_t generation) {
  return (shard + 1) | slot << 8U | std::size_t{generation} << 24U;
}
constexpr std::size_t shard_of(protocol::ConnectionId id) { return (id & 0xFFU) - 1; }
constexpr std::size_t slot_of(protocol::ConnectionId id) { return (id >> 8U) % slots_per_shard; }

struct OpenRoom {
  RoomId room = 0;
  JournalKey key = 0;
  std::string name;
  std::string code;
  SharedGame game;
  sim::SharedLevel level;
  std::size_t seats = 0;
  /// For a room that goes on from a journal, with these members yet to come back.
  std::shared_ptr<RebuiltMatch> rebuilt{};
  std::vector<Member> members{};
};

struct RenewGame {
  RoomId room = 0;
  SharedGame game;
  /// Otherwise its match finishes as it began.
  bool restarts = false;
};

struct Admit {
  RoomId room = 0;
  protocol::ConnectionId connection = 0;
  protocol::SessionKeys keys;
  Route route;
  /// Its id is `no_body` for a spectator.
  sim::Player player;
  PlayerSerial serial = 0;
  std::uint16_t version = protocol::protocol_version;
  std::uint16_t datagram_bytes = protocol::max_datagram_bytes;
  std::uint64_t stream = 0;
  /// The session whose place it takes, so that the player plays on.
  std::optional<protocol::ConnectionId> replaces{};
  /// Its stream is that session's.
  bool goes_on = false;
};

struct Evict {
  protocol::ConnectionId connection = 0;
  protocol::Reason reason = protocol::Reason::kicked;
};

struct CloseRoom {
  RoomId room = 0;
  protocol::Reason reason = protocol::Reason::room_closed;
};

struct Drain {
  RoomId room = 0;
  protocol::Time deadline;
};

/// The room stands still after its next snapshot and reports `Frozen`.
struct Freeze {
  RoomId room = 0;
  /// Tells its answer from that to an earlier order. Zero lets it play on.
  std::uint64_t move = 0;
};

/// Closes a frozen room, and sends its clients after it.
struct SendAway {
  RoomId room = 0;
  protocol::Moved moved;
};

using Order = std::variant<OpenRoom, Admit, Evict, CloseRoom, Drain, RenewGame, Freeze, SendAway>;
using PostOrder = std::function<void(std::size_t shard, Order)>;

/// Sent exactly once for each `Admit`, and each of `OpenRoom::members`.
struct ClientGone {
  RoomId room = 0;
  protocol::ConnectionId connection = 0;
};

/// The shard closed it of its own accord.
struct RoomEnded {
  RoomId room = 0;
  std::optional<RoomFailure> failure;
};

struct RoomChanged {
  RoomId room = 0;
  std::string level;
  sim::Openness openness;
};

/// The last of its journal has been reported before it, as with a `MatchEnded`.
struct Frozen {
  RoomId room = 0;
  std::uint64_t move = 0;
  RoomState state;
};

struct MatchEnded {
  RoomId room = 0;
  MatchReport report;
};

struct JournalEntries {
  std::vector<JournalEntry> entries;
};

/// Averages over about the last second.
struct ShardLoad {
  std::size_t shard = 0;
  /// Time on the processor, or time inside rooms if that is more, as when rules block.
  double cpu_share = 0;
  /// How many rooms that share pays for, at the dearer of the two rates.
  double rooms = 0;
  /// The share of the time that it was over a tick behind, for whatever cause.
  double behind_share = 0;
  protocol::Time at;
};

struct RoomCosts {
  std::vector<std::pair<RoomId, RoomCost>> rooms;
};

using Report = std::variant<ClientGone, RoomEnded, RoomChanged, MatchEnded, ShardLoad, RoomCosts,
                            JournalEntries, Frozen>;
using PostReport = std::function<void(Report)>;

}  // namespace seamless::server
