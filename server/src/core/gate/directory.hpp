#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/gate/journals.hpp"
#include "core/gate/placement.hpp"
#include "core/gate/room_entry.hpp"
#include "core/mail.hpp"

namespace seamless::server {

/// Which rooms exist, on which shard, and who is in them. Who gets in is for join.hpp and lobby.hpp
/// to say, and which server has a room for moves.hpp.
class Directory {
 public:
  struct Place {
    RoomId room = 0;
    RoomSummary summary;
  };
  struct PassPlace {
    protocol::Pass pass;
    RoomId room = 0;
  };

  Directory(const HostOptions& options, std::size_t shards, PostOrder post);

  void handle(const Report& report, protocol::Time now);
  /// Gives up the holds and rooms that have waited in vain, and notices stalled shards.
  void sweep(protocol::Time now);

  // As in Runtime.
  Outcome<RoomSummary> create_room(const RoomWish& wish, protocol::Time now);
  std::optional<RoomSummary> close_room(const RoomKey& key);
  bool kick(const std::string& room_name, sim::PlayerId player);
  std::optional<PlayerSummary> kick(PlayerSerial serial);
  void renew_game(const SharedGame& game, Renewal renewal);
  /// Opens no more rooms, and leaves those that it has as they are.
  void stop_opening() { is_opening_ = false; }
  /// While paused, nobody joins and nothing opens: all are told to wait.
  void set_paused(bool paused) { is_paused_ = paused; }
  /// Also stops opening.
  void drain(protocol::Time deadline);
  /// It closes when its match ends or it empties, or else at the deadline.
  void drain(RoomEntry& room, protocol::Time deadline);
  void close_all();

  std::vector<RoomSummary> rooms() const;
  std::vector<PlayerSummary> players() const;
  std::optional<Place> locate(const RoomKey& key) const;
  std::size_t room_count() const { return rooms_.size(); }
  std::size_t client_count() const { return placement_.connections(); }
  bool is_draining() const { return !is_opening_; }
  bool is_paused() const { return is_paused_; }
  bool is_full() const;
  const std::vector<RoomFailure>& failures() const { return failures_; }

  // Each is null if there is none.
  RoomEntry* find(RoomId id);
  RoomEntry* find(const std::string& name);
  RoomEntry* find_by_code(const std::string& code);
  RoomEntry* find_by_identity(const std::string& identity);
  PassPlace* find(const protocol::Pass::Id& id);
  /// An empty name takes the default.
  SharedGame game_named(const std::string& name) const;
  protocol::Leave unknown_game() const;
  /// The public rooms that run well and could take a player, the oldest first.
  std::vector<RoomEntry*> vacancies();
  std::map<RoomId, RoomEntry>& entries() { return rooms_; }

  Outcome<RoomEntry*> open(RoomWish wish, protocol::Time now);
  /// Enters a room whose roster is filled in. It gets another name or code if its own is taken.
  RoomEntry& enter(RoomEntry room, protocol::Time now);
  /// Sends it to its shard. One that has been rebuilt goes with its members.
  void start(RoomEntry& room, sim::SharedLevel level, std::shared_ptr<RebuiltMatch> rebuilt = {});
  /// All changes to a room's members and holds go through this, which keeps the indexes and the
  /// journal in step.
  template <typename Change>
  void change(RoomEntry& room, const Change& make) {
    unindex(room);
    make();
    index(room);
    journals_.note_roster(room);
  }
  void set_game(RoomEntry& room, SharedGame playing) const;
  void close_if_unused(RoomEntry& room);
  /// Tells no shard.
  void forget(RoomEntry& room);

  PlayerSerial next_serial() { return next_player_++; }
  void post(const RoomEntry& room, Order order) { post_(room.shard, std::move(order)); }
  const HostOptions& options() const { return options_; }
  Placement& placement() { return placement_; }
  Journals& journals() { return journals_; }

 private:
  RoomEntry* find_in(const std::map<std::string, RoomId>& index, const std::string& key);
  void index(const RoomEntry& room);
  void unindex(const RoomEntry& room);
  void release(const ClientGone& gone);
  void note(const RoomChanged& changed, protocol::Time now);
  void report(MatchEnded ended);
  void remember(RoomFailure failure);
  void close(RoomEntry& room, protocol::Reason reason);

  const HostOptions& options_;
  Games games_ = options_.games;
  Placement placement_;
  Journals journals_{options_};
  PostOrder post_;
  bool is_opening_ = true;
  bool is_paused_ = false;

  RoomId next_room_ = 1;
  PlayerSerial next_player_ = 1;
  std::map<RoomId, RoomEntry> rooms_;
  std::map<std::string, RoomId> by_name_;
  std::map<std::string, RoomId> by_code_;
  std::map<std::string, RoomId> by_identity_;
  std::map<protocol::Pass::Id, PassPlace> by_pass_;
  /// Public rooms with a free seat. The oldest fills first, so there are seldom many.
  std::set<RoomId> vacancies_;
  /// The newest first.
  std::vector<RoomFailure> failures_;
};

}  // namespace seamless::server
