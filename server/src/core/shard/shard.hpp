#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "core/shard/room.hpp"
#include "core/shard/schedule.hpp"

namespace seamless::server {

/// The rooms of one thread. A packet's whole way, from socket to room and back, stays in here.
class Shard {
 public:
  /// Asked after each room, to measure it.
  using Clock = std::function<protocol::Time()>;

  Shard(std::size_t number, const HostOptions& options, Outbox& outbox, PostReport report,
        protocol::Time now);

  void expect(protocol::ByteView datagram) const { sessions_.expect(datagram); }
  void receive(protocol::ByteView datagram, const Route& from, protocol::Time now) {
    sessions_.receive(datagram, from, now);
  }
  void handle(const Order& order, protocol::Time now);

  /// When `run_slot` is due. Empty while there is no room.
  std::optional<protocol::Time> next_deadline() const;
  void run_slot(const Clock& clock);

  /// Tidies up, and tells the gate its load. Call it about ten times a second, with the
  /// processor time that the thread has used so far.
  ShardStats review(protocol::Time now, protocol::Duration cpu_time);
  void close_all(protocol::Reason reason, protocol::Time now);

  std::optional<RoomDetail> detail(RoomId id, protocol::Time now) const;
  Counters& counters() { return context_.counters; }
  /// How many things it holds on behalf of clients that are gone.
  std::size_t remembered() const { return sessions_.farewells(); }

 private:
  void open(const OpenRoom& order, protocol::Time now);
  void tick(Room& room, const TickTime& time);
  void close(RoomId id, const protocol::Leave& leave, protocol::Time now);
  Room* find(RoomId id) const;

  ShardContext context_;
  SessionTable sessions_;
  std::map<RoomId, std::unique_ptr<Room>> rooms_;
  Schedule schedule_;
  /// To be closed once the slot is over.
  std::vector<std::pair<RoomId, protocol::Leave>> ended_;

  ShardLoad load_;
  protocol::Time reviewed_at_;
  protocol::Duration reviewed_cpu_time_{};
  bool is_behind_ = false;
};

}  // namespace seamless::server
