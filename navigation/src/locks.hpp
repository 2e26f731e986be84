#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <seamless/navigation/sim_names.hpp>

#include "sim/core/field_table.hpp"
#include "sim/level/compiled_level.hpp"
#include "sim/level/device_window.hpp"

namespace seamless::navigation {

/// One bit for each of a level's locks.
using LockSet = std::uint32_t;

struct FieldChange {
  FieldKey key;
  std::int64_t number = 0;
};

/// Puts a device the other way from how it starts, for all time.
inline FieldChange turned_over(std::uint32_t device) {
  return {{device_id(device), slot::from}, 1};
}

/// What a player can do in one place that changes the way in another. A lock is either a kind of
/// key, which is open while the player carries one, or the devices that the same switches turn
/// over, which are open while they are turned over.
class Locks {
 public:
  /// Each doubles the size of a route map. The devices of any further locks count as never turning.
  static constexpr std::size_t max_count = 8;

  explicit Locks(const CompiledLevel& level);

  /// Every `LockSet` of this level is below this.
  LockSet end() const { return 1U << locks_.size(); }
  bool has_left_some_out() const { return has_left_some_out_; }
  /// Those that stay open only while something is in a switch, so that a player cannot open them
  /// and go on.
  LockSet held() const { return held_; }

  LockSet open_in(const FieldTable& fields, Tick tick, PlayerId player) const;
  /// Those that make a difference to a player within `area`.
  LockSet touching(const Box& area) const;
  /// Adds what opens them for good.
  void add_opening(LockSet open, PlayerId player, std::vector<FieldChange>& changes) const;

 private:
  struct Lock {
    /// For a key: where players keep the count of it.
    std::optional<Slot> key;
    /// For a key, the switches that need it.
    std::vector<std::uint32_t> devices;
  };

  const DeviceIndex& devices_;
  std::vector<Lock> locks_;
  LockSet held_ = 0;
  bool has_left_some_out_ = false;
};

}  // namespace seamless::navigation
