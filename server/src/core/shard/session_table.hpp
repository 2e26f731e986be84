#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/shard/session.hpp"

namespace seamless::server {

/// Owns a shard's sessions, finds the one that a datagram is for, and sees them off.
class SessionTable {
 public:
  explicit SessionTable(ShardContext& context) : context_(context) {}

  Session& add(const Admit& admit, const sim::World& world, protocol::Time now);
  /// Tells the client why its session has ended, and the gate that it has.
  void remove(Session& session, protocol::Time now);
  /// The same, for a room that is on another server now.
  void send_away(Session& session, const protocol::Moved& moved, protocol::Time now);
  /// The same with no word, for one that its client has replaced itself.
  void drop(Session& session);
  /// For a client whose room closed while it was on its way.
  void turn_away(const Admit& admit, protocol::Time now);

  /// Has the session that a datagram names fetched into the cache.
  void expect(protocol::ByteView datagram) const;
  void receive(protocol::ByteView datagram, const Route& from, protocol::Time now);
  Session* find(protocol::ConnectionId id);

  void sweep(protocol::Time now);
  void count(ShardStats& stats, protocol::Time now) const;
  std::size_t farewells() const { return farewells_.size(); }

 private:
  /// A Leave has no acknowledgement, so it is repeated while its client still talks.
  struct Farewell {
    Route route;
    protocol::Bytes datagram;
    protocol::Time expires;
    int repeats_left = 0;
  };

  void say_farewell(protocol::ConnectionId id, const Route& route, protocol::ByteView datagram,
                    protocol::Time now);

  ShardContext& context_;
  std::vector<std::unique_ptr<Session>> slots_;
  std::map<protocol::ConnectionId, Farewell> farewells_;
};

}  // namespace seamless::server
