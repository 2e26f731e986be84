#include "core/shard/session_table.hpp"

#include <spdlog/spdlog.h>

#include "core/shard/prefetcher.hpp"

namespace seamless::server {
namespace {

using namespace protocol;

/// A server that is stopping gets no second chance, so the first goes out more than once.
constexpr int farewell_copies = 3;
constexpr int farewell_repeats = 8;
constexpr std::chrono::seconds farewell_lifetime(10);

}  // namespace

Session& SessionTable::add(const Admit& admit, const sim::World& world, Time now) {
  const std::size_t slot = slot_of(admit.connection);
  if (slot >= slots_.size()) slots_.resize(slot + 1);
  slots_[slot] = std::make_unique<Session>(admit, world, context_, now);
  return *slots_[slot];
}

void SessionTable::remove(Session& session, Time now) {
  const Reason reason = session.ending()->reason;
  ++context_.counters.disconnects[static_cast<std::size_t>(reason)];
  spdlog::debug("{} at {} is gone: {}", session.player().name, to_string(session.route().remote),
                name(reason));
  if (reason != Reason::left) {
    say_farewell(session.id(), session.route(), session.farewell(*session.ending()).bytes(), now);
  }
  drop(session);
}

void SessionTable::send_away(Session& session, const Moved& moved, Time now) {
  say_farewell(session.id(), session.route(), session.farewell(moved).bytes(), now);
  drop(session);
}

void SessionTable::drop(Session& session) {
  context_.report(ClientGone{session.room(), session.id()});
  slots_[slot_of(session.id())].reset();
}

void SessionTable::turn_away(const Admit& admit, Time now) {
  Datagram datagram;
  SecureChannel(admit.keys, admit.connection, context_.options.first_counter)
      .seal(Leave{Reason::room_closed}, datagram);
  say_farewell(admit.connection, admit.route, datagram.bytes(), now);
  context_.report(ClientGone{admit.room, admit.connection});
}

void SessionTable::say_farewell(ConnectionId id, const Route& route, ByteView datagram, Time now) {
  if (datagram.empty()) return;
  for (int i = 0; i < farewell_copies; ++i) context_.outbox.send(route, datagram);
  farewells_[id] = {
      route, {datagram.begin(), datagram.end()}, now + farewell_lifetime, farewell_repeats};
}

void SessionTable::expect(ByteView datagram) const {
  const auto id = sealed_connection_id(datagram);
  if (id && slot_of(*id) < slots_.size() && slots_[slot_of(*id)]) {
    prefetch(slots_[slot_of(*id)].get(), sizeof(Session));
  }
}

void SessionTable::receive(ByteView datagram, const Route& from, Time now) {
  const auto id = sealed_connection_id(datagram);
  if (!id) return context_.counters.count(Drop::malformed);
  if (Session* session = find(*id)) return session->receive(datagram, from, now);

  context_.counters.count(Drop::unknown_connection);
  const auto found = farewells_.find(*id);
  if (found == farewells_.end() || found->second.route != from) return;
  context_.outbox.send(from, found->second.datagram);
  if (--found->second.repeats_left == 0) farewells_.erase(found);
}

Session* SessionTable::find(ConnectionId id) {
  Session* session = slot_of(id) < slots_.size() ? slots_[slot_of(id)].get() : nullptr;
  return session != nullptr && session->id() == id ? session : nullptr;
}

void SessionTable::sweep(Time now) {
  std::erase_if(farewells_, [&](const auto& entry) { return entry.second.expires <= now; });
}

void SessionTable::count(ShardStats& stats, Time now) const {
  for (const auto& session : slots_) {
    if (!session) continue;
    ++(session->has_seat() ? stats.players : stats.spectators);
    if (!session->has_seat()) continue;
    ++stats.players_by_transport[static_cast<std::size_t>(session->route().transport)];
    if (session->is_away(now)) {
      ++stats.players_away;
    } else {
      stats.round_trips.push_back(session->round_trip());
    }
  }
}

}  // namespace seamless::server
