#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/sim/level.hpp>

#include "sim/level/box_index.hpp"

namespace seamless::sim {

/// Whether a device in this role is terrain while it is active. The others are areas.
constexpr bool is_solid_device(Role role) { return role >= Role::gate && role <= Role::breakable; }

/// What follows from a valid level's devices and joints, worked out once for all rooms.
class DeviceIndex {
 public:
  /// One shape of a device that is terrain.
  struct Part {
    Piece piece;
    std::uint32_t device = 0;
  };

  DeviceIndex() = default;
  explicit DeviceIndex(const Level& level);

  /// As pieces of terrain, they are numbered on from the level's own.
  std::span<const Part> parts() const { return parts_; }
  /// Over the devices that are areas. Its positions are indices into `areas()`.
  const BoxIndex& area_index() const { return area_index_; }
  std::span<const std::uint32_t> areas() const { return areas_; }
  const Box& bounds(std::uint32_t device) const { return bounds_[device]; }

  /// The switches that have a device among their targets.
  std::span<const std::uint32_t> switches_of(std::uint32_t device) const {
    return switches_[device];
  }
  /// Sorted, each once.
  std::span<const std::string> pickup_kinds() const { return pickup_kinds_; }
  std::optional<std::size_t> find_kind(std::string_view kind) const;
  /// Whether a free body can do anything to a device or feel one: there is wind, or a hold switch.
  bool concerns_bodies() const { return concerns_bodies_; }

  /// The level's crates that joints tie to this one, however indirectly, and itself, ascending.
  /// Empty for a body with no joint. A group is simulated, sent and predicted whole.
  std::span<const BodyId> group_of(BodyId id) const;
  /// Indices into `Level::joints`.
  std::span<const std::uint32_t> joints_of(BodyId id) const;

 private:
  void index_joints(const Level& level);

  std::vector<Part> parts_;
  std::vector<std::uint32_t> areas_;
  BoxIndex area_index_;
  std::vector<Box> bounds_;
  std::vector<std::vector<std::uint32_t>> switches_;
  std::vector<std::string> pickup_kinds_;
  bool concerns_bodies_ = false;
  /// These two are by id. A group is under its lowest.
  std::vector<BodyId> leaders_;
  std::vector<std::vector<BodyId>> groups_;
  std::vector<std::vector<std::uint32_t>> joints_;
};

}  // namespace seamless::sim
