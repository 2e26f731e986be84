#include "analysis/overlaps.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace seamless::importer {
namespace {

/// The body without the rim by which things that are placed by hand overlap anyway.
Polygon core_of(Vec2 centre, Vec2 size, float angle = 0) {
  const float rim = std::min(0.1F, std::min(size.x, size.y) / 4);
  Polygon shape = Polygon::of(Box::around({}, size).grown(-rim));
  const Vec2 across{std::cos(angle), std::sin(angle)};
  for (Vec2& point : std::span(shape.points).first(shape.count)) {
    point = centre + across * point.x + Vec2{-across.y, across.x} * point.y;
  }
  return shape;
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
  std::vector<Polygon> crates;
  for (const Crate& crate : space.level().crates) {
    crates.push_back(core_of(crate.position, crate.size, crate.angle));
  }
  std::vector<Polygon> players;
  for (const Vec2 spawn : space.level().spawns) {
    players.push_back(core_of(space.body_at(spawn).centre(), space.player_size()));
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
