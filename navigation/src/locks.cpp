#include "locks.hpp"

#include <algorithm>
#include <map>

namespace seamless::navigation {

Locks::Locks(const CompiledLevel& level) : devices_(level.devices) {
  const std::vector<LevelDevice>& drawn = level.level.devices;
  std::map<std::size_t, Lock> by_kind;
  std::map<std::vector<std::uint32_t>, Lock> by_switches;
  for (std::uint32_t device = 0; device < drawn.size(); ++device) {
    const std::span<const std::uint32_t> switches = devices_.switches_of(device);
    if (!switches.empty())
      by_switches[{switches.begin(), switches.end()}].devices.push_back(device);
    const auto kind = devices_.find_kind(drawn[device].kind);
    if (!kind || drawn[device].targets.empty()) continue;
    by_kind[*kind].key = static_cast<Slot>(slot::carried + *kind);
    by_kind[*kind].devices.push_back(device);
  }

  // Held ones come last, as the first to be left out.
  for (const auto& [kind, lock] : by_kind) locks_.push_back(lock);
  std::vector<Lock> held;
  for (const auto& [switches, lock] : by_switches) {
    const auto must_be_held = [&](std::uint32_t each) { return drawn[each].hold; };
    (std::ranges::all_of(switches, must_be_held) ? held : locks_).push_back(lock);
  }
  const std::size_t lasting = std::min(locks_.size(), max_count);
  locks_.insert(locks_.end(), held.begin(), held.end());
  has_left_some_out_ = locks_.size() > max_count;
  if (has_left_some_out_) locks_.resize(max_count);
  held_ = end() - (1U << lasting);
}

LockSet Locks::open_in(const FieldTable& fields, Tick tick, PlayerId player) const {
  LockSet open = 0;
  for (std::size_t index = 0; index < locks_.size(); ++index) {
    const Lock& lock = locks_[index];
    const bool is_open = lock.key ? fields.number({player, *lock.key}) > 0
                                  : window_of(fields, lock.devices.front()).contains(tick);
    if (is_open) open |= 1U << index;
  }
  return open;
}

LockSet Locks::touching(const Box& area) const {
  const auto is_within = [&](std::uint32_t device) {
    return devices_.bounds(device).overlaps(area);
  };
  LockSet found = 0;
  for (std::size_t index = 0; index < locks_.size(); ++index) {
    if (std::ranges::any_of(locks_[index].devices, is_within)) found |= 1U << index;
  }
  return found;
}

void Locks::add_opening(LockSet open, PlayerId player, std::vector<FieldChange>& changes) const {
  for (std::size_t index = 0; index < locks_.size(); ++index) {
    const Lock& lock = locks_[index];
    if ((open >> index & 1U) == 0) continue;
    if (lock.key) {
      changes.push_back({{player, *lock.key}, 1});
      continue;
    }
    for (const std::uint32_t device : lock.devices) changes.push_back(turned_over(device));
  }
}

}  // namespace seamless::navigation
