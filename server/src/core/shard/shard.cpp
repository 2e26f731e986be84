#include "core/shard/shard.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <spdlog/spdlog.h>

#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

using namespace protocol;
using Cause = RoomFailure::Cause;

constexpr double load_memory_s = 0.5;

Schedule schedule_for(const HostOptions& options, Time now) {
  const Game& game = *options.games.front();
  const sim::Settings settings = sim::resolve_settings(game.mode, game.settings);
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
                   if (Room* room = find(drain.room)) room->drain(drain.deadline, now);
                 },
                 [&](const RenewGame& renewal) {
                   if (Room* room = find(renewal.room)) room->renew(renewal);
                 },
                 [&](const Freeze& freeze) {
                   if (Room* room = find(freeze.room)) room->freeze(freeze.move);
                 },
                 [&](const SendAway& away) {
                   if (Room* room = find(away.room)) room->send_away(away.moved, now);
                   close(away.room, {Reason::room_closed}, now);
                 },
             },
             order);
}

void Shard::open(const OpenRoom& order, Time now) {
  try {
    auto room = std::make_unique<Room>(order, context_, sessions_, schedule_.tick_period(), now);
    schedule_.add(room.get(), now);
    rooms_.emplace(order.room, std::move(room));
  } catch (const std::exception& error) {
    spdlog::error("room {} could not be opened: {}", order.name, error.what());
    for (const Member& member : order.members) {
      if (Session* session = sessions_.find(member.connection)) {
        sessions_.drop(*session);
      } else {
        context_.report(ClientGone{order.room, member.connection});
      }
    }
    context_.report(RoomEnded{order.room, RoomFailure{order.name, order.level->level.name,
                                                      Cause::internal_error, error.what(), now}});
  }
}

std::optional<Time> Shard::next_deadline() const {
  return schedule_.empty() ? std::nullopt : std::optional(schedule_.next_deadline());
}

void Shard::run_slot(const Clock& clock) {
  Counters& counters = context_.counters;
  Time now = clock();
  const Duration excused = referee_.excused_lateness();
  is_behind_ = now - schedule_.next_deadline() - excused > schedule_.tick_period();
  if (const std::uint64_t skipped = schedule_.skip_backlog(now); skipped > 0) {
    counters.skipped_ticks += skipped * rooms_.size();
    spdlog::warn("shard {} fell too far behind and skipped {} ticks", load_.shard, skipped);
  }

  const Time deadline = schedule_.next_deadline();
  const bool is_hurried = now - deadline - excused > schedule_.tick_period() / 4;
  const std::span<const Schedule::Turn> turns = schedule_.take_slot();
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (i + 2 < turns.size()) prefetch(turns[i + 2].room, sizeof(Room));
    if (i + 1 < turns.size()) turns[i + 1].room->expect_tick(turns[i + 1].has_snapshot);
    const Time start = now;
    Room& room = *turns[i].room;
    running_room = room.key();
    const bool has_ticked = run_turn(room, {deadline, start, turns[i].has_snapshot, is_hurried});
    running_room = 0;
    now = clock();
    ++(has_ticked ? counters.room_ticks : counters.slowed_ticks);
    if (!has_ticked) continue;
    room.budget().charge(now - start);
    if (now - start > Schedule::max_catch_up) referee_.note_stall(room, now - start, now);
    counters.tick_lateness.add(start - deadline);
    counters.tick_duration.add(now - start);
  }
  close_ended(now);
}

bool Shard::run_turn(Room& room, const TickTime& time) {
  const bool may_tick = room.budget().take_turn(referee_.share());
  try {
    may_tick ? room.tick(time) : room.rest(time);
    if (!room.ending()) return may_tick;
    if (const auto& failure = room.failure()) {
      spdlog::error("room {} ends, because its rules failed: {}", room.name(), *failure);
      fail(room, Cause::rules_failed, *failure, *room.ending(), time.now);
    } else {
      ended_.push_back({{room.id()}, *room.ending()});
    }
  } catch (const std::exception& error) {
    spdlog::error("room {} ends on an error: {}", room.name(), error.what());
    fail(room, Cause::internal_error, error.what(),
         {Reason::room_closed, "The server hit an error."}, time.now);
  }
  return may_tick;
}

void Shard::fail(const Room& room, Cause cause, std::string detail, Leave leave, Time now) {
  const RoomFailure failure{room.name(), room.level_name(), cause, std::move(detail), now};
  ended_.push_back({{room.id(), failure}, std::move(leave)});
}

void Shard::close_ended(Time now) {
  for (const auto& [report, leave] : ended_) {
    context_.report(report);
    close(report.room, leave, now);
  }
  ended_.clear();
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
  ShardStats stats{.reported_at = now};
  const Duration elapsed = now - std::exchange(reviewed_at_, now);
  const double elapsed_s = to_seconds(elapsed);
  const double busy_s = to_seconds(cpu_time - std::exchange(reviewed_cpu_time_, cpu_time));
  if (elapsed_s > 0) {
    const double weight = 1 - std::exp(-elapsed_s / load_memory_s);
    const bool is_behind = is_behind_ && !rooms_.empty();
    const double room_load = measure_rooms(1 - weight, stats);
    cpu_share_ = std::lerp(cpu_share_, std::min(busy_s / elapsed_s, 1.0), weight);
    const auto rooms = static_cast<double>(rooms_.size());
    mean_rooms_ = std::lerp(mean_rooms_, rooms, weight);
    load_.cpu_share = std::clamp(room_load, cpu_share_, 1.0);
    // The processor's time lags behind a rush of rooms, but their own already counts the newest.
    load_.rooms = room_load > cpu_share_ ? std::min(rooms, mean_rooms_ * room_load / cpu_share_)
                                         : mean_rooms_;
    // By reviews and not by time, so that one pause of the whole machine counts once.
    load_.behind_share = std::lerp(load_.behind_share, is_behind ? 1.0 : 0.0, 0.1);
    const double overhead = std::max(cpu_share_ - room_load, 0.0);
    if (Room* room = referee_.review(overhead, elapsed, now)) close_as_too_slow(*room, now);
  }
  load_.at = now;
  context_.report(load_);
  context_.report_journals();
  sessions_.sweep(now);

  stats.rooms = rooms_.size();
  stats.load = load_.cpu_share;
  stats.counters = context_.counters;
  sessions_.count(stats, now);
  return stats;
}

double Shard::measure_rooms(double kept, ShardStats& stats) {
  RoomCosts costs;
  costs.rooms.reserve(rooms_.size());
  double total = 0;
  for (const auto& [id, room] : rooms_) {
    const RoomCost cost = room->budget().cost();
    room->budget().fade(kept);
    costs.rooms.emplace_back(id, cost);
    // What it has overdrawn, it will not take again.
    total += std::min(cost.load, referee_.share());
    stats.max_room_load = std::max(stats.max_room_load, cost.load);
    stats.slow_rooms += cost.is_slow ? 1 : 0;
  }
  if (!rooms_.empty()) context_.report(std::move(costs));
  return total;
}

void Shard::close_as_too_slow(Room& room, Time now) {
  std::string detail = fmt::format("its ticks took up to {:.1f} ms, and one is due every {:.1f} ms",
                                   1000 * to_seconds(room.budget().longest_tick()),
                                   1000 * to_seconds(schedule_.tick_period()));
  spdlog::error("room {} on level {} ends, because it stayed too slow: {}", room.name(),
                room.level_name(), detail);
  ++context_.counters.slow_rooms_closed;
  fail(room, Cause::too_slow, std::move(detail),
       {Reason::room_closed, "It was too much for the server to run at full speed."}, now);
  close_ended(now);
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
