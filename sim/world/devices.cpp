#include "sim/world/devices.hpp"

#include <algorithm>

namespace seamless::sim {
namespace {

DeviceWindow with_change(DeviceWindow window, bool turns_over, const Devices::Change& change,
                         Tick now) {
  if (turns_over) {
    const bool goes_on =
        window.contains(now) || (window.from <= now && change.from <= window.until);
    return {goes_on ? window.from : change.from, change.until};
  }
  if (!window.is_ahead_of(now)) return window;
  // A pickup that started off, and has been taken, is turned over again when it is due back.
  if (change.from == now && change.until < window.until) return {change.until, window.until};
  return window.from < change.from ? DeviceWindow{window.from, change.from} : DeviceWindow{};
}

}  // namespace

BodyId Devices::turned_by(std::uint32_t device) const {
  return static_cast<BodyId>(static_cast<Tick>(fields_.number({device_id(device), slot::by})) - 1);
}

void Devices::turn(std::uint32_t device, const Change& change) {
  const LevelDevice& drawn = (*this)[device];
  const DeviceWindow old = window(device);
  const DeviceWindow changed =
      with_change(old, change.active != starts_active(drawn), change, scenery_.tick);
  set_window(fields_, device, changed);
  fields_.set({device_id(device), slot::by}, static_cast<BodyId>(change.by + 1));
  if (drawn.each && change.active) {
    for (PlayerId player = 0; player < max_players; ++player) {
      const DeviceWindow own = window_of(fields_, device, player);
      set_window(fields_, device, with_change(own, false, change, scenery_.tick), player);
    }
  }
  if (changed == old) return;
  for (const std::uint32_t target : drawn.targets) follow_switches(target);
}

/// A target is turned over while any of its switches is on.
void Devices::follow_switches(std::uint32_t target) {
  const Tick now = scenery_.tick;
  const bool starts = starts_active((*this)[target]);
  Change change{.active = starts, .from = now};
  for (const std::uint32_t each : scenery_.compiled().devices.switches_of(target)) {
    const DeviceWindow on = window(each);
    if (!on.is_ahead_of(now)) continue;
    const bool first = change.active == starts;
    const Tick from = std::max(on.from, now);
    change = {.active = !starts,
              .from = first ? from : std::min(change.from, from),
              .until = first ? on.until : std::max(change.until, on.until)};
  }
  turn(target, change);
}

bool Devices::take(std::uint32_t pickup, PlayerId player, Tick back_at) {
  const LevelDevice& drawn = (*this)[pickup];
  const Tick now = scenery_.tick;
  if (window(pickup).contains(now) == starts_active(drawn)) return false;
  if (!drawn.each) {
    turn(pickup, {.active = false, .from = now, .until = back_at, .by = player});
  } else if (window_of(fields_, pickup, player).contains(now)) {
    return false;
  } else {
    set_window(fields_, pickup, {now, back_at}, player);
  }
  return true;
}

void Devices::forget(PlayerId player) {
  for (std::uint32_t device = 0; device < scenery_.level().devices.size(); ++device) {
    if ((*this)[device].each) set_window(fields_, device, {}, player);
  }
}

/// Returns whether any of them concerns the scenery.
bool Devices::note_changes() {
  bool any = false;
  fields_.visit_since(revision_, [&](std::uint64_t, FieldKey key, const FieldEntry&) {
    const std::uint32_t device = key.thing - first_device;
    if (device >= scenery_.level().devices.size() || (*this)[device].role == Role::pickup) {
      return true;
    }
    const auto place = std::ranges::lower_bound(used_, device);
    if (place == used_.end() || *place != device) used_.insert(place, device);
    any = true;
    return true;
  });
  revision_ = fields_.revision();
  return any;
}

std::span<const std::uint32_t> Devices::settle() {
  const Tick now = scenery_.tick;
  if (!note_changes() && quiet_.contains(now)) return {};
  turned_.clear();
  held_.clear();
  quiet_ = {now, never};
  for (const std::uint32_t device : used_) {
    const DeviceWindow over = window(device);
    for (const Tick edge : {over.from, over.until}) {
      if (edge > now) quiet_.until = std::min(quiet_.until, edge);
    }
    const bool active = over.contains(now) != starts_active((*this)[device]);
    if (active && (*this)[device].hold) held_.push_back(device);
    if (active == scenery_.is_active(device)) continue;
    scenery_.set_active(device, active);
    turned_.push_back(device);
  }
  return turned_;
}

}  // namespace seamless::sim
