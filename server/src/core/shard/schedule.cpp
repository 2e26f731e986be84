#include "core/shard/schedule.hpp"

#include <algorithm>

namespace seamless::server {
namespace {

using protocol::Duration;
using protocol::Time;

constexpr std::uint64_t nanoseconds_per_s = 1'000'000'000;

/// `value * numerator / denominator`, with no overflow in any lifetime.
std::uint64_t scale(std::uint64_t value, std::uint64_t numerator, std::uint64_t denominator) {
  return value / denominator * numerator + value % denominator * numerator / denominator;
}

}  // namespace

Schedule::Schedule(int tick_rate, int snapshot_rate, Time start)
    : slots_per_s_(tick_rate * slots_per_tick),
      start_(start),
      phases_(std::max((tick_rate + snapshot_rate / 2) / snapshot_rate, 1) * slots_per_tick) {}

void Schedule::add(Room* room, Time now) {
  // An idle shard has let its slots pass.
  if (empty()) next_slot_ = slots_until(now) + 1;
  std::ranges::min_element(phases_, {}, &std::vector<Room*>::size)->push_back(room);
  ++room_count_;
}

void Schedule::remove(Room* room) {
  for (std::vector<Room*>& phase : phases_) room_count_ -= std::erase(phase, room);
}

Time Schedule::next_deadline() const {
  return start_ + Duration(scale(next_slot_, nanoseconds_per_s, slots_per_s_));
}

Duration Schedule::tick_period() const {
  return Duration(scale(slots_per_tick, nanoseconds_per_s, slots_per_s_));
}

double Schedule::snapshots_per_s() const {
  return static_cast<double>(slots_per_s_) / static_cast<double>(phases_.size());
}

std::uint64_t Schedule::skip_backlog(Time now) {
  if (now - next_deadline() <= max_catch_up) return 0;
  const std::uint64_t ticks = (slots_until(now) - next_slot_) / slots_per_tick;
  next_slot_ += ticks * slots_per_tick;
  return ticks;
}

std::span<const Schedule::Turn> Schedule::take_slot() {
  turns_.clear();
  const std::size_t due = next_slot_++ % phases_.size();
  for (std::size_t phase = due % slots_per_tick; phase < phases_.size(); phase += slots_per_tick) {
    for (Room* room : phases_[phase]) turns_.push_back({room, phase == due});
  }
  return turns_;
}

std::uint64_t Schedule::slots_until(Time time) const {
  return scale(std::max(time - start_, Duration::zero()).count(), slots_per_s_, nanoseconds_per_s);
}

}  // namespace seamless::server
