#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <seamless/protocol/basics.hpp>
#include <seamless/protocol/frame.hpp>
#include <seamless/protocol/ticket.hpp>

#include "core/game.hpp"
#include "sim/rules/match.hpp"

namespace seamless::server {

class JournalStore;

/// Follows one match from its room's thread, and so must never block. Destroyed when it is over.
class Recording {
 public:
  virtual ~Recording() = default;
  /// After each step. `frame` holds the whole room on the ticks that send snapshots, else is null.
  virtual void record(const sim::Match& match, const protocol::Frame* frame) = 0;
  /// For a room that did not move here after all.
  virtual void discard() {}
};

struct MatchReport {
  std::string room;
  std::string mode;
  std::string level;
  sim::Result result;
  /// The same if a crash makes the server report it twice.
  std::string id{};
  std::string code{};
  protocol::RoomSetup setup{};
};

/// Called on the gate's thread: never a tick's, but joins wait for them. Any may be empty.
struct Observers {
  std::function<void(const std::string& room)> room_opened;
  std::function<void(const std::string& room)> room_closed;
  std::function<void(const MatchReport&)> match_ended;
};

struct Limits {
  std::size_t room_size = 8;
  std::size_t spectators_per_room = 16;
  std::size_t max_rooms = 10'000;
  /// Players and spectators together.
  std::size_t max_clients = 50'000;
  /// A shard that is busy for more than this share of the time is given no new room.
  double max_shard_load = 0.8;
  /// How long a silent client keeps its seat.
  protocol::Duration resume_window = std::chrono::seconds(30);
  /// How long a room that was created ahead of its players waits for the first.
  protocol::Duration empty_room_timeout = std::chrono::seconds(60);
  /// Key exchanges a second. An IPv6 /64 is one address; loopback has only the total.
  double handshakes_per_s = 1000;
  double handshakes_per_address_s = 32;

  /// How long the lobby keeps a seat for a player who is on its way.
  protocol::Duration seat_hold = std::chrono::seconds(30);
  /// How far from a room's rating a player's may be at first, and how much more for each second
  /// that the room has waited.
  double rating_window = 100;
  double rating_window_per_s = 20;

  /// A longer match loses its journal, and so does the largest when all of them pass their size.
  protocol::Duration journal_length = std::chrono::hours(1);
  std::size_t journal_mb = 256;
};

inline std::size_t room_size_of(const Game& game, const Limits& limits) {
  return std::min(
      {game.room_size.value_or(limits.room_size), game.mode.max_players, sim::max_players});
}

struct HostOptions {
  /// As they are at the start.
  Games games;
  Limits limits;
  /// None makes the server open.
  protocol::KeyRing keys;
  /// The "host:port" that tickets must name. If empty, the address that the client reached.
  std::string advertised_address;
  Observers observers;
  /// Called on a room's thread before each match's first step. May be empty, or return null.
  std::function<std::unique_ptr<Recording>(std::string_view room, const sim::Match&)> record;
  /// Room seeds derive from it.
  std::uint64_t seed = 0;
  /// Where ticks and packet counters begin. Tests start them just short of a wrap-around.
  sim::Tick first_tick = 0;
  std::uint64_t first_counter = 1;

  /// For a level that a room's game lacks. The gate calls it, so it must not wait. May be empty.
  std::function<StoredLevel(const std::string& id)> stored_level{};
  /// Without journals, no room can move or be brought back.
  bool keeps_journals = false;
  /// Null keeps them in memory only.
  JournalStore* journal_store = nullptr;
};

}  // namespace seamless::server
