#include "core/shard/shard.hpp"

#include <cmath>

#include <spdlog/spdlog.h>

#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

using namespace protocol;

constexpr double load_memory_s = 0.5;

Schedule schedule_for(const HostOptions& options, Time now) {
  const sim::Settings settings = sim::resolve_settings(options.mode, options.settings);
  return {settings.tick_rate, settings.snapshot_rate, now};
}

}  // namespace

Shard::Shard(std::size_t number, const HostOptions& options, Outbox& outbox, PostReport report,
             Time now)
    : context_{options, outbox, std::move(report)},
      sessions_(context_),
      schedule_(schedule_for(options, now)),
      load_{.shard = number},
      reviewed_at_(now) {}

void Shard::handle(const Order& order, Time now) {
  std::visit(Overloaded{
                 [&](const OpenRoom& opening) { open(opening, now); },
                 [&](const Admit& admit) {
                   Room* room = find(admit.room);
                   room != nullptr ? room->admit(admit, now) : sessions_.turn_away(admit, now);
                 },
                 [&](const Evict& evict) {
                   if (Session* session = sessions_.find(evict.connection)) {
                     session->end({evict.reason});
                   }
                 },
                 [&](const CloseRoom& closing) { close(closing.room, {closing.reason}, now); },
                 [&](const Drain& drain) {
                   context_.drain_deadline = drain.deadline;
                   for (const auto& [id, room] : rooms_) room->announce_drain(now);
                 },
             },
             order);
}

void Shard::open(const OpenRoom& order, Time now) {
  try {
    auto room = std::make_unique<Room>(order, context_, sessions_);
    schedule_.add(room.get(), now);
    rooms_.emplace(order.room, std::move(room));
  } catch (const std::exception& error) {
    spdlog::error("room {} could not be opened: {}", order.name, error.what());
    context_.report(RoomEnded{order.room});
  }
}

std::optional<Time> Shard::next_deadline() const {
  return schedule_.empty() ? std::nullopt : std::optional(schedule_.next_deadline());
}

void Shard::run_slot(const Clock& clock) {
  Counters& counters = context_.counters;
  Time now = clock();
  is_behind_ = now - schedule_.next_deadline() > schedule_.tick_period();
  if (const std::uint64_t skipped = schedule_.skip_backlog(now); skipped > 0) {
    counters.skipped_ticks += skipped * rooms_.size();
    spdlog::warn("shard {} fell too far behind and skipped {} ticks", load_.shard, skipped);
  }

  const Time deadline = schedule_.next_deadline();
  const bool is_hurried = now - deadline > schedule_.tick_period() / 4;
  const std::span<const Schedule::Turn> turns = schedule_.take_slot();
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (i + 2 < turns.size()) sim::prefetch(turns[i + 2].room, sizeof(Room));
    if (i + 1 < turns.size()) turns[i + 1].room->expect_tick(turns[i + 1].has_snapshot);
    const Time start = now;
    tick(*turns[i].room, {deadline, start, turns[i].has_snapshot, is_hurried});
    now = clock();
    ++counters.room_ticks;
    counters.tick_lateness.add(start - deadline);
    counters.tick_duration.add(now - start);
  }

  for (const auto& [id, leave] : ended_) {
    context_.report(RoomEnded{id});
    close(id, leave, now);
  }
  ended_.clear();
}

void Shard::tick(Room& room, const TickTime& time) {
  try {
    room.tick(time);
    if (room.ending()) ended_.emplace_back(room.id(), *room.ending());
  } catch (const std::exception& error) {
    spdlog::error("room {} ends on an error: {}", room.name(), error.what());
    ended_.emplace_back(room.id(), Leave{Reason::room_closed, "The server hit an error."});
  }
}

void Shard::close(RoomId id, const Leave& leave, Time now) {
  Room* room = find(id);
  if (room == nullptr) return;
  room->close(leave, now);
  schedule_.remove(room);
  rooms_.erase(id);
}

void Shard::close_all(Reason reason, Time now) {
  while (!rooms_.empty()) close(rooms_.begin()->first, {reason}, now);
}

ShardStats Shard::review(Time now, Duration cpu_time) {
  const double elapsed_s = to_seconds(now - std::exchange(reviewed_at_, now));
  const double busy_s = to_seconds(cpu_time - std::exchange(reviewed_cpu_time_, cpu_time));
  if (elapsed_s > 0) {
    const double weight = 1 - std::exp(-elapsed_s / load_memory_s);
    const bool is_behind = is_behind_ && !rooms_.empty();
    load_.cpu_share = std::lerp(load_.cpu_share, std::min(busy_s / elapsed_s, 1.0), weight);
    load_.rooms = std::lerp(load_.rooms, static_cast<double>(rooms_.size()), weight);
    // By reviews and not by time, so that one pause of the whole machine counts once.
    load_.behind_share = std::lerp(load_.behind_share, is_behind ? 1.0 : 0.0, 0.1);
  }
  load_.at = now;
  context_.report(load_);
  sessions_.sweep(now);

  ShardStats stats{.rooms = rooms_.size(),
                   .load = load_.cpu_share,
                   .reported_at = now,
                   .counters = context_.counters};
  sessions_.count(stats, now);
  return stats;
}

std::optional<RoomDetail> Shard::detail(RoomId id, Time now) const {
  const Room* room = find(id);
  if (room == nullptr) return std::nullopt;
  return room->detail(schedule_.snapshots_per_s(), now);
}

Room* Shard::find(RoomId id) const {
  const auto found = rooms_.find(id);
  return found != rooms_.end() ? found->second.get() : nullptr;
}

}  // namespace seamless::server
