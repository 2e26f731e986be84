#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/gate/directory.hpp"

namespace seamless::server {

/// The gate's steps in moving a room out or in. src/handover/ takes them, in this order:
///
///     source                                  target
///     freeze, and wait for `frozen`   ──▶     expect, deliver
///     write_off, flush the store
///     send_away                       ──▶     confirm, which a client's Join also does
///
/// Until `write_off` is in the store, `thaw` takes it all back.
class Moves {
 public:
  /// What is left of a room that has gone, for a client that has not heard.
  struct Forwarding {
    protocol::Moved moved;
    protocol::Pass pass;
    std::string code;
    protocol::Time until;
  };

  explicit Moves(Directory& directory) : directory_(directory) {}

  /// Why it cannot leave for a server with or without a web port. Empty if it can.
  std::string objection(const RoomEntry& room, bool to_web) const;
  /// `move` is a secret until `send_away`.
  void freeze(RoomEntry& room, std::uint64_t move);
  void note(const Frozen& frozen);
  /// Null until it stands still.
  const RoomState* frozen(RoomId room) const;
  void thaw(RoomEntry& room);
  void write_off(RoomEntry& room, const protocol::Destination& to);
  void send_away(RoomEntry& room, protocol::Time now);
  void forward(const Roster& roster, JournalKey key, protocol::Time now);

  /// Why it cannot come here. Empty if it can.
  std::string objection(const Roster& roster);
  /// Its clients wait from now on. `key` is that of a journal in the store, or zero.
  RoomId expect(Roster roster, JournalKey key, protocol::Time now);
  /// It starts at once if it is this server's own. Null gives it up.
  void deliver(RoomId id, std::shared_ptr<RebuiltMatch> rebuilt);
  void confirm(std::uint64_t move);
  void cancel(std::uint64_t move);

  /// Where the room of that pass or name has gone. Null if it has not, or too long ago.
  const Forwarding* forwarding(const protocol::Pass::Id& pass) const;
  const Forwarding* forwarding(const std::string& name) const;
  /// With `Time::max()`, it forgets all.
  void sweep(protocol::Time now);
  std::size_t remembered() const { return arrivals_.size() + gone_.size() + frozen_.size(); }

 private:
  struct Arrival {
    std::shared_ptr<RebuiltMatch> rebuilt;
    protocol::Time until;
  };

  void stop_forwarding(const std::function<bool(const Forwarding&)>& is_over);
  RoomEntry* offered(std::uint64_t move);
  void start_if_ready(RoomEntry& room);
  protocol::Duration patience() const;

  Directory& directory_;
  std::map<RoomId, RoomState> frozen_;
  std::map<RoomId, Arrival> arrivals_;
  /// The store keeps each of these too.
  std::map<JournalKey, Forwarding> gone_;
  std::map<protocol::Pass::Id, Forwarding> forwarded_passes_;
  std::map<std::string, Forwarding> forwarded_names_;
};

}  // namespace seamless::server
