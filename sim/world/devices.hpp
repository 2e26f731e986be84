#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/level/device_window.hpp"
#include "sim/level/scenery.hpp"

namespace seamless::sim {

/// Which of a level's devices are active. The table of fields is the only record of that, so a
/// client that has the table knows what the server does. The scenery follows it.
class Devices {
 public:
  /// From one tick until another, a device is active or not.
  struct Change {
    bool active = false;
    Tick from = 0;
    Tick until = never;
    BodyId by = no_body;
  };

  Devices(Scenery& scenery, FieldTable& fields) : scenery_(scenery), fields_(fields) {}

  const LevelDevice& operator[](std::uint32_t device) const {
    return scenery_.level().devices[device];
  }
  DeviceWindow window(std::uint32_t device) const { return window_of(fields_, device); }
  /// Who last turned it.
  BodyId turned_by(std::uint32_t device) const;
  /// The switches that are on for as long as something holds them, as of the last `settle`.
  std::span<const std::uint32_t> held_switches() const { return held_; }

  /// A switch takes its targets with it.
  void turn(std::uint32_t device, const Change& change);
  /// Takes a pickup, unless it is gone for this player.
  bool take(std::uint32_t pickup, PlayerId player, Tick back_at);
  /// Gives a seat's next player all the pickups that each has its own of.
  void forget(PlayerId player);

  /// Brings the scenery in line with the table and the tick. Returns the devices, pickups aside,
  /// that this has turned over.
  std::span<const std::uint32_t> settle();

 private:
  void follow_switches(std::uint32_t target);
  bool note_changes();

  Scenery& scenery_;
  FieldTable& fields_;
  std::uint64_t revision_ = 0;
  /// While the tick stays within this, nothing turns by itself.
  DeviceWindow quiet_{0, never};
  /// Ascending: all but pickups that have ever had a window.
  std::vector<std::uint32_t> used_;
  std::vector<std::uint32_t> held_;
  std::vector<std::uint32_t> turned_;
};

}  // namespace seamless::sim
