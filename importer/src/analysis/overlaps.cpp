#include "analysis/overlaps.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "geometry/body_shape.hpp"

namespace seamless::importer {
namespace {

/// The body without the rim by which things that are placed by hand overlap anyway.
Polygon core_of(Crate body) {
  const float rim = std::min(0.1F, std::min(body.size.x, body.size.y) / 4);
  const Vec2 size = body.size - Vec2{2 * rim, 2 * rim};
  for (Vec2& point : body.outline.points) {
    point = {point.x * size.x / body.size.x, point.y * size.y / body.size.y};
  }
  body.size = size;
  return corners_of(body);
}

/// Hinges hold bodies that are drawn over each other, or into a wall.
std::vector<Polygon> cores_of_loose_bodies(const Level& level) {
  std::set<BodyId> hinged;
  for (const LevelJoint& joint : level.joints) {
    if (joint.role == Role::hinge) hinged.insert({joint.first, joint.second});
  }
  std::vector<Polygon> cores;
  for (std::size_t index = 0; index < level.crates.size(); ++index) {
    if (!hinged.contains(max_players + index)) cores.push_back(core_of(level.crates[index]));
  }
  return cores;
}

bool overlaps_another(const Polygon& body, const std::vector<Polygon>& others) {
  return std::any_of(others.begin(), others.end(), [&body](const Polygon& other) {
    return &other != &body && overlaps(body, other);
  });
}

bool is_in_terrain(Space& space, const Polygon& body) {
  if (space.is_exhausted()) return false;
  const std::vector<std::uint32_t>& near = space.terrain_near(body.bounds());
  return std::any_of(near.begin(), near.end(), [&](std::uint32_t index) {
    const Piece& piece = space.level().terrain[index];
    return piece.role != Role::one_way && overlaps(piece.shape, body);
  });
}

}  // namespace

void warn_of_overlaps(Space& space, std::vector<std::string>& warnings) {
  const std::vector<Polygon> crates = cores_of_loose_bodies(space.level());
  std::vector<Polygon> players;
  for (const Vec2 spawn : space.level().spawns) {
    players.push_back(core_of({space.body_at(spawn).centre(), space.player_size()}));
  }

  const auto warn = [&warnings](const std::vector<Polygon>& bodies, std::string_view kind,
                                std::string_view obstacle, const auto& is_at_fault) {
    const auto first = std::find_if(bodies.begin(), bodies.end(), is_at_fault);
    if (first == bodies.end()) return;
    const auto more = std::count_if(first + 1, bodies.end(), is_at_fault);
    const Vec2 place = first->bounds().centre();
    warnings.push_back(fmt::format("the {} at {:.1f}, {:.1f} m overlaps {}{}; move them apart",
                                   kind, place.x, place.y, obstacle,
                                   more > 0 ? fmt::format(", as do {} more", more) : ""));
  };
  const auto in_crate = [&](const Polygon& body) { return overlaps_another(body, crates); };
  warn(crates, "crate", "another crate", in_crate);
  warn(crates, "crate", "terrain", [&](const Polygon& body) { return is_in_terrain(space, body); });
  warn(players, "player who spawns", "a crate", in_crate);
  warn(players, "player who spawns", "another",
       [&](const Polygon& body) { return overlaps_another(body, players); });
}

}  // namespace seamless::importer
