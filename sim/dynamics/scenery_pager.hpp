#pragma once

#include <cstdint>
#include <vector>

#include <box2d/b2_world.h>

#include "sim/level/scenery.hpp"

namespace seamless::sim {

/// Keeps in Box2D only the terrain and platforms that some body may touch, so that neither a step
/// nor opening a room costs more on a larger level.
class SceneryPager {
 public:
  SceneryPager(b2World& world, Scenery& scenery, const Settings& settings);

  /// Puts the terrain and platforms within `area` into the coming step, and returns how many shapes
  /// that is. If it is more than `most`, it may leave them out.
  std::size_t need(const Box& area, std::size_t most = SIZE_MAX);
  /// The same for the top of `shape`, one of the shapes of a ladder.
  void need_ladder_top(std::uint32_t zone, const Polygon& shape);

  /// Before each step: takes out what is no longer needed, and sets the platforms going. Returns
  /// the speed of the fastest.
  float prepare_step();
  b2Body& terrain_body() const { return *terrain_body_; }
  std::size_t body_count() const { return 1 + platforms_.size(); }

 private:
  /// A piece's fixture or a platform's body, in a list sorted by `key`.
  template <typename Part>
  struct Page {
    std::uint64_t key;
    std::uint64_t needed_step;
    Part* part;
  };

  template <typename Part, typename Load>
  void keep(std::vector<Page<Part>>& pages, std::uint64_t key, Load load);
  b2Fixture* load_piece(std::uint32_t index);
  b2Body* load_platform(std::uint32_t index);
  void unload_unneeded();

  b2World& world_;
  Scenery& scenery_;
  const Settings& settings_;
  std::uint64_t steps_ = 0;
  b2Body* terrain_body_;
  std::vector<Page<b2Fixture>> pieces_;
  std::vector<Page<b2Body>> platforms_;
};

}  // namespace seamless::sim
