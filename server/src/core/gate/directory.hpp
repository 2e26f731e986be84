#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "core/gate/placement.hpp"
#include "core/mail.hpp"
#include "core/stats.hpp"

namespace seamless::server {

/// A client that has proven its keys, and what it asks for.
struct Applicant {
  protocol::Join join;
  /// From its ticket, or empty.
  std::string account;
  protocol::SessionKeys keys;
  Route route;
  std::uint16_t version = protocol::protocol_version;
};

/// Which rooms exist, on which shard, and who has which seat.
class Directory {
 public:
  struct Place {
    RoomId room = 0;
    RoomSummary summary;
  };

  Directory(const HostOptions& options, std::size_t shards, PostOrder post);

  /// Finds a seat and sends the client on to its shard, or gives the refusal.
  std::variant<protocol::ConnectionId, protocol::Leave> admit(const Applicant& applicant);
  void handle(const Report& report);
  /// Closes the rooms that have waited in vain for a first player, and notices stalled shards.
  void sweep(protocol::Time now);

  // As in Runtime.
  std::variant<RoomSummary, protocol::Reason> create_room(const RoomWish& wish, protocol::Time now);
  std::optional<RoomSummary> close_room(const RoomKey& key);
  bool kick(const std::string& room_name, sim::PlayerId player);
  std::optional<PlayerSummary> kick(PlayerSerial serial);
  void renew_game(const SharedGame& game, Renewal renewal);
  void drain(protocol::Time deadline);

  std::vector<RoomSummary> rooms() const;
  std::vector<PlayerSummary> players() const;
  std::optional<Place> locate(const RoomKey& key) const;
  std::size_t room_count() const { return rooms_.size(); }
  std::size_t client_count() const { return placement_.connections(); }
  bool is_draining() const { return draining_; }
  bool is_full() const;
  const std::vector<RoomFailure>& failures() const { return failures_; }

 private:
  struct Seat {
    protocol::ConnectionId connection = 0;
    /// Its holder's account or resume key. Empty if it has neither.
    std::string identity;
    sim::Player player;
    PlayerSerial serial = 0;
  };

  struct Room {
    RoomId id = 0;
    std::string name;
    std::string game;
    std::string level;
    std::size_t size = 0;
    std::size_t shard = 0;
    /// Only a room that a quick-join opened takes others' quick-joins.
    bool is_public = false;
    std::map<sim::PlayerId, Seat> seats;
    std::set<protocol::ConnectionId> spectators;
    /// Until its first player, for a room that was created ahead.
    bool is_reserved = false;
    RoomCost cost;
  };

  struct Reservation {
    protocol::Time until;
    RoomId room = 0;
  };

  using RoomOrRefusal = std::variant<Room*, protocol::Reason>;

  RoomOrRefusal room_to_play(const Applicant& applicant);
  RoomOrRefusal room_to_watch(const Applicant& applicant);
  /// Whether the client's version can predict a room on that level. Its room has the last word.
  bool can_play(const Applicant& applicant, const std::string& game_name,
                const std::string& level_name) const;
  std::optional<protocol::Reason> objection(const Applicant& applicant, const Room& room) const;
  /// For a client that names no room.
  bool suits(const Applicant& applicant, const Room& room) const;
  RoomOrRefusal open(const RoomWish& wish, bool is_public);
  std::optional<protocol::ConnectionId> resume(const Applicant& applicant);
  protocol::ConnectionId hand_over(Room& room, sim::PlayerId id, const Applicant& applicant);
  protocol::Leave refusal(protocol::Reason reason, const protocol::Join& join) const;

  void release(const ClientGone& gone);
  void remember(RoomFailure failure);
  void close_if_unused(Room& room);
  void close(Room& room, protocol::Reason reason);
  void forget(Room& room);
  void update_vacancy(const Room& room);

  Room* find(RoomId id);
  Room* find(const std::string& name);
  /// Null if there is none. An empty name takes the first.
  SharedGame game_named(const std::string& name) const;
  RoomSummary summary(const Room& room) const;

  const HostOptions& options_;
  Games games_ = options_.games;
  Placement placement_;
  PostOrder post_;
  bool draining_ = false;

  RoomId next_room_ = 1;
  PlayerSerial next_player_ = 1;
  std::map<RoomId, Room> rooms_;
  std::map<std::string, RoomId> by_name_;
  std::map<std::string, std::pair<RoomId, sim::PlayerId>> by_identity_;
  /// Public rooms with a free seat. The oldest fills first, so there are seldom many.
  std::set<RoomId> vacancies_;
  /// Oldest first. Some of their rooms are taken or gone.
  std::deque<Reservation> reservations_;
  /// The newest first.
  std::vector<RoomFailure> failures_;
};

}  // namespace seamless::server
