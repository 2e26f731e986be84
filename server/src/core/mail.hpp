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
  std::string name;
  SharedGame game;
  sim::SharedLevel level;
  std::size_t seats = 0;
};

/// For the rooms that play the game of this name.
struct RenewGame {
  SharedGame game;
  /// Otherwise their matches finish as they began.
  bool restarts = false;
};

/// If the seat is taken, the newcomer replaces its client and the player plays on.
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
  protocol::Time deadline;
};

using Order = std::variant<OpenRoom, Admit, Evict, CloseRoom, Drain, RenewGame>;
using PostOrder = std::function<void(std::size_t shard, Order)>;

/// Sent exactly once for each `Admit`.
struct ClientGone {
  RoomId room = 0;
  protocol::ConnectionId connection = 0;
};

/// The shard closed it of its own accord.
struct RoomEnded {
  RoomId room = 0;
  std::optional<RoomFailure> failure;
};

struct LevelChanged {
  RoomId room = 0;
  std::string level;
};

/// Averages over about the last second.
struct ShardLoad {
  std::size_t shard = 0;
  /// Time on the processor, or time inside rooms if that is more, as when rules block.
  double cpu_share = 0;
  double rooms = 0;
  /// The share of the time that it was over a tick behind, for whatever cause.
  double behind_share = 0;
  protocol::Time at;
};

struct RoomCosts {
  std::vector<std::pair<RoomId, RoomCost>> rooms;
};

using Report = std::variant<ClientGone, RoomEnded, LevelChanged, MatchReport, ShardLoad, RoomCosts>;
using PostReport = std::function<void(Report)>;

}  // namespace seamless::server
