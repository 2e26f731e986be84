#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/shard/referee.hpp"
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
  struct Ended {
    RoomEnded report;
    protocol::Leave leave;
  };

  void open(const OpenRoom& order, protocol::Time now);
  /// False if the room had to sit it out.
  bool run_turn(Room& room, const TickTime& time);
  void fail(const Room& room, RoomFailure::Cause cause, std::string detail, protocol::Leave leave,
            protocol::Time now);
  void close_ended(protocol::Time now);
  /// Tells the gate what each room costs, and returns their load together.
  double measure_rooms(double kept, ShardStats& stats);
  void close_as_too_slow(Room& room, protocol::Time now);
  void close(RoomId id, const protocol::Leave& leave, protocol::Time now);
  Room* find(RoomId id) const;

  ShardContext context_;
  SessionTable sessions_;
  Referee::Rooms rooms_;
  Schedule schedule_;
  Referee referee_{rooms_};
  /// To be closed once the slot is over.
  std::vector<Ended> ended_;

  ShardLoad load_;
  double cpu_share_ = 0;
  double mean_rooms_ = 0;
  protocol::Time reviewed_at_;
  protocol::Duration reviewed_cpu_time_{};
  bool is_behind_ = false;
};

}  // namespace seamless::server
