#include "core/shard/referee.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "core/shard/schedule.hpp"

namespace seamless::server {
namespace {

using protocol::Duration;
using protocol::Time;

/// One stall may be the machine's doing. The third in a short time is the room's.
constexpr Duration strain_of_a_stall = RoomBudget::max_strain * 2 / 5;
/// Strain wears off this many times slower than it builds, so being slow on and off adds up.
constexpr int recovery_divisor = 4;
/// The time that closing one room frees may be enough for the others. They get this long to show.
constexpr std::chrono::seconds reprieve(3);
/// A longer time between two reviews is a pause, which says nothing about any room.
constexpr std::chrono::milliseconds max_review_gap(500);

}  // namespace

void Referee::note_stall(Room& room, Duration took, Time now) {
  if (rooms_.size() > 1) room.budget().add_strain(strain_of_a_stall);
  if (!room.budget().take_warning(now)) return;
  spdlog::warn("room {} on level {} held up its shard: one tick took {:.0f} ms", room.name(),
               room.level_name(), 1000 * protocol::to_seconds(took));
}

Room* Referee::review(double overhead, Duration elapsed, Time now) {
  demands_.clear();
  for (const auto& [id, room] : rooms_) {
    demands_.push_back({room->budget().demand(), room->has_clients()});
  }
  share_ = divide_time(demands_, overhead);

  excused_lateness_ = {};
  for (const auto& [id, room] : rooms_) {
    judge(*room, std::min<Duration>(elapsed, max_review_gap), now);
  }
  excused_lateness_ = std::min<Duration>(excused_lateness_, Schedule::max_catch_up);
  return pick_exhausted();
}

void Referee::judge(Room& room, Duration elapsed, Time now) {
  RoomBudget& budget = room.budget();
  const RoomCost cost = budget.cost();
  const bool is_outlier = budget.demand() > share_.outlier;
  if (is_outlier || cost.is_slow) excused_lateness_ += budget.longest_tick();
  if (budget.demand() > share_.limit) excused_lateness_ += RoomBudget::max_credit;
  // Rooms that are all too dear for their shard are all slowed, but none of them is at fault.
  budget.add_strain(is_outlier && cost.is_slow ? elapsed : -elapsed / recovery_divisor);
  if (cost.is_slow && budget.take_warning(now)) {
    spdlog::warn(
        "room {} on level {} is slowed: its ticks take up to {:.1f} ms, and one room may have "
        "{:.0f}% of its shard's time",
        room.name(), room.level_name(), 1000 * protocol::to_seconds(budget.longest_tick()),
        100 * share_.limit);
  }
}

Room* Referee::pick_exhausted() {
  Room* dearest = nullptr;
  for (const auto& [id, room] : rooms_) {
    if (!room->budget().is_exhausted()) continue;
    if (dearest == nullptr || room->budget().demand() > dearest->budget().demand()) {
      dearest = room.get();
    }
  }
  if (dearest == nullptr) return nullptr;
  for (const auto& [id, room] : rooms_) room->budget().add_strain(-reprieve);
  return dearest;
}

}  // namespace seamless::server
