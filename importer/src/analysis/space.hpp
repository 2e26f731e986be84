#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <seamless/importer/sim_names.hpp>

#include "sim/level/box_index.hpp"

namespace seamless::importer {

/// Whether two convex polygons share a point.
bool overlaps(const Polygon& a, const Polygon& b);

/// Answers where a player fits in a level that is not compiled yet.
class Space {
 public:
  /// Only the level's spawns and its zones' targets may change while this lives.
  Space(const Level& level, Vec2 player_size);

  const Level& level() const { return level_; }
  Vec2 player_size() const { return player_size_; }
  /// The player's box when its feet are there.
  Box body_at(Vec2 feet) const;

  /// Whether no terrain reaches into the box. Touching is not enough, and one-ways never count.
  bool is_free(const Box& box);
  /// The same, with every gate open and all that can crumble or break gone.
  bool can_be_free(const Box& box);
  /// Whether the box is in a zone that does something to a player, or where a body starts.
  bool is_taken(const Box& box);
  bool touches(const Box& box, Role zone_role);
  /// Whether there is lasting ground that stays still under both sides of the player.
  bool is_firm(Vec2 feet);
  /// The heights, from the highest, at which the player can stand at `x`.
  std::vector<float> floors(float x, float low, float high);
  /// Where a player who starts at `feet` comes to stand, or stands after being pushed out a little.
  std::optional<Vec2> landing(Vec2 feet);
  /// The positions in `Level::terrain` of the pieces near the box, until the next call.
  const std::vector<std::uint32_t>& terrain_near(const Box& box);

  /// Searches stop here, so that no heap of overlapping shapes can make loading take long.
  bool is_exhausted() const { return work_left_ <= 0; }
  void allow_work(std::int64_t steps) { work_left_ = steps; }

 private:
  const std::vector<std::uint32_t>& query(const BoxIndex& index, const Box& box);

  const Level& level_;
  Vec2 player_size_;
  BoxIndex terrain_;
  /// The gates, crumbles and breakables that are there as the level starts.
  std::vector<Piece> passing_pieces_;
  BoxIndex passing_;
  /// Over the zones, and then the crates, all that moves, and the devices that act on players.
  BoxIndex others_;
  std::vector<std::uint32_t> found_;
  std::int64_t work_left_ = 0;
};

}  // namespace seamless::importer
