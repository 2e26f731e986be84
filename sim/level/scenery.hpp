#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/level/compiled_level.hpp"
#include "sim/level/platform_poses.hpp"

namespace seamless::sim {

/// A level's terrain, platforms and zones as they stand in one room at one tick. They follow from
/// the level, the tick and which devices are active, and so take no place in the store of things.
///
/// The pieces of terrain are the level's own and then the parts of its devices. Switching one off
/// only hides it from queries: no shape is ever cut or joined.
class Scenery {
 public:
  Scenery(SharedLevel level, int tick_rate, Tick first_tick);

  const CompiledLevel& compiled() const { return *compiled_; }
  const Level& level() const { return compiled_->level; }

  /// These three give ascending indices, which last until the next query. They are of the pieces
  /// that are there now, of zones, and of the devices that are areas, active or not.
  std::span<const std::uint32_t> pieces_in(const Box& area);
  std::span<const std::uint32_t> zones_in(const Box& area);
  std::span<const std::uint32_t> device_areas_in(const Box& area);

  const Piece& piece(std::uint32_t index) const {
    const DeviceIndex::Part* of_device = part(index);
    return of_device != nullptr ? of_device->piece : level().terrain[index];
  }
  /// Null for a piece that is not a device's.
  const DeviceIndex::Part* part(std::uint32_t index) const {
    return index < fixed_pieces_ ? nullptr : &compiled_->devices.parts()[index - fixed_pieces_];
  }
  bool has_piece(std::uint32_t index) const {
    return index < fixed_pieces_ || is_active(part(index)->device);
  }

  /// For any device but a pickup.
  bool is_active(std::uint32_t device) const { return active_[device]; }
  void set_active(std::uint32_t device, bool active);
  /// Goes up whenever terrain comes or goes.
  std::uint32_t revision() const { return revision_; }

  std::uint32_t platform_count() const { return platforms_.count(); }
  /// Holds the platform at every tick.
  const Box& platform_range(std::uint32_t index) const { return platforms_.range(index); }
  float platform_speed(std::uint32_t index) const { return platforms_.top_speed(index); }
  const PlatformPoses::Pose& platform_pose(std::uint32_t index) {
    return platforms_.pose(index, tick);
  }
  PlatformPoses& moving_hazards() { return moving_hazards_; }

  /// The last tick simulated or, during a step, the one that it simulates.
  Tick tick;

 private:
  SharedLevel compiled_;
  std::uint32_t fixed_pieces_;
  std::uint32_t revision_ = 0;
  PlatformPoses platforms_;
  std::vector<std::uint32_t> found_;
  PlatformPoses moving_hazards_;
  std::vector<bool> active_;
};

}  // namespace seamless::sim
