#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <seamless/sim/random.hpp>

#include "core/shard/prefetcher.hpp"
#include "core/shard/room_budget.hpp"
#include "core/shard/session_table.hpp"

namespace seamless::server {

/// Runs one match after another, and connects them to the sessions of players and spectators.
class Room {
 public:
  Room(const OpenRoom& order, ShardContext& context, SessionTable& table,
       protocol::Duration tick_period, protocol::Time now);

  void admit(const Admit& admit, protocol::Time now);
  /// Starts to load into the cache what such a tick will read.
  void expect_tick(bool has_snapshot) const { prefetcher_.fetch(has_snapshot); }
  void tick(const TickTime& time);
  /// Instead of a tick: the match stands still, and the sessions are still served.
  void rest(const TickTime& time);
  void renew(const RenewGame& renewal);
  /// It closes when its match ends.
  void drain(protocol::Time deadline, protocol::Time now);
  void freeze(std::uint64_t move);
  /// Ends every session, and tells its client where the room is now.
  void send_away(const protocol::Moved& moved, protocol::Time now);
  /// Ends every session.
  void close(const protocol::Leave& leave, protocol::Time now);

  /// Set once the room wants to be closed.
  const std::optional<protocol::Leave>& ending() const { return ending_; }
  /// What its rules threw, if that is why.
  const std::optional<std::string>& failure() const { return match_->failure(); }
  RoomId id() const { return id_; }
  JournalKey key() const { return key_; }
  const std::string& name() const { return name_; }
  const std::string& level_name() const { return match_->level()->level.name; }
  bool has_clients() const { return !sessions_.empty(); }
  RoomBudget& budget() { return budget_; }
  /// All but the summary, which the gate has.
  RoomDetail detail(double snapshots_per_s, protocol::Time now) const;

 private:
  void begin_match(sim::SharedLevel level, sim::Tick first_tick);
  void go_on_from(RebuiltMatch& rebuilt, const std::vector<Member>& members, protocol::Time now);
  void greet(Session& session, protocol::Time now);
  void carry_on(Session& session, const SessionState& state, protocol::Time now);
  void restart_match();
  sim::SharedLevel next_level() const;
  void dismiss();
  void keep_record(bool has_snapshot);
  void report_changes();
  void freeze_if_quiet(protocol::Time now);
  void write_log(protocol::Time now);
  const sim::Mode& mode() const { return match_->definition().mode; }
  void play(const TickTime& time);
  void send_snapshots(const TickTime& time);
  void read_messages(Session& session);
  void announce_stage(bool new_match);
  void spread_news(protocol::Time now);
  void tell(Session& session, const sim::NewsItem& item, protocol::ByteView message) const;
  void finish_match(protocol::Time now);
  void wind_down(protocol::Time now);
  void serve_sessions(protocol::Time now);
  void remove_ended_sessions(protocol::Time now);

  protocol::RoomNeeds needs(const sim::PlayerSettings& player) const;
  protocol::Bytes stage_message(bool new_match) const;
  protocol::Bytes drain_message(protocol::Time now) const;

  ShardContext& context_;
  SessionTable& table_;
  std::vector<Session*> sessions_;
  std::unique_ptr<sim::Match> match_;
  std::unique_ptr<Recording> recording_;
  JournalWriter journal_;
  SnapshotSource snapshots_;
  RoomBudget budget_;
  /// A snapshot fell due while it rested.
  bool owes_snapshot_ = false;
  /// The last snapshot was left out, so the next one goes however late the shard is.
  bool has_shed_ = false;
  bool must_restart_ = false;
  /// The match's own count when its stage was last announced, and the number on the wire.
  std::uint32_t match_stage_ = 0;
  std::uint8_t stage_number_ = 0;
  std::uint64_t counted_ghost_contacts_ = 0;
  /// While the last match of a draining server tells its result.
  std::optional<protocol::Time> winding_down_until_;
  std::optional<protocol::Leave> ending_;
  /// After a crash, it stands still until the first client is back, or until then.
  std::optional<protocol::Time> waiting_until_;
  /// Of a `Freeze`, or zero.
  std::uint64_t move_ = 0;
  bool is_frozen_ = false;
  /// As the gate knows them.
  sim::Openness openness_;
  const sim::CompiledLevel* level_ = nullptr;

  RoomId id_;
  JournalKey key_;
  std::string name_;
  std::string code_;
  std::optional<protocol::Time> drain_deadline_;
  /// For its next match.
  SharedGame game_;
  std::size_t seats_;
  LogAllowance log_{LogAllowance::lines_per_s_of_a_room};
  std::uint64_t dropped_log_lines_ = 0;
  sim::Random seeds_;
  Prefetcher prefetcher_;
};

}  // namespace seamless::server
