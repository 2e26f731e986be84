#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/collision/obstacle.hpp"
#include "sim/dynamics/free_bodies.hpp"
#include "sim/level/scenery.hpp"

namespace seamless::sim {

/// What lies round a character, kept so that the level is searched only every few metres.
class Vicinity {
 public:
  enum class Kind : std::uint8_t {
    zone,
    ladder_top,
    piece,
    platform,
    free_body,
    device,
    moving_hazard
  };

  struct Entry {
    Box bounds;
    /// Into the level's list of its kind, or the id of a free body. A `device` is an area: the
    /// parts of those that are terrain are pieces.
    std::uint32_t index;
    Kind kind;
    /// Of a piece, a zone or a device.
    Role role;
    /// The shape is just `bounds`, so there is no need to read it.
    bool is_upright_box;
    const Polygon* shape;

    Obstacle obstacle(Vec2 origin, Vec2 half_size) const {
      return is_upright_box ? Obstacle(bounds, origin, half_size)
                            : Obstacle(*shape, origin, half_size);
    }
  };

  explicit Vicinity(std::size_t expected) { entries_.reserve(expected); }

  /// All that overlaps `area`, and more, in the order of `Kind`. The shapes of a zone are adjacent.
  /// A free body that is loaded may have moved since, or be missing.
  std::span<const Entry> covering(const Box& area, Scenery& scenery, const FreeBodies& bodies) {
    if (!area_.contains(area) || revision_ != bodies.revision() + scenery.revision()) {
      refresh(area, scenery, bodies);
    }
    return entries_;
  }
  /// What `covering` last returned.
  std::span<const Entry> entries() const { return entries_; }

 private:
  void refresh(const Box& needed, Scenery& scenery, const FreeBodies& bodies);
  void add(const Polygon& shape, std::uint32_t index, Kind kind, Role role);
  void add_ladder_tops();

  Box area_ = nowhere;
  std::uint32_t revision_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace seamless::sim
