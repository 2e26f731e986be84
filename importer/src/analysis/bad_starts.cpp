#include "analysis/bad_starts.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "analysis/spawns.hpp"

namespace seamless::importer {
namespace {

/// Some 280 square metres for the default player. Anything larger is a place to play in.
constexpr std::size_t largest_cell_in_steps = 4000;

/// The bounds of the space round `feet`, if terrain closes it and no teleport or goal is in it.
/// A flood fill, with no regard to gravity.
std::optional<Box> enclosure(Space& space, Vec2 feet) {
  const float step = std::min(space.player_size().x, space.player_size().y) / 3;
  // Smaller by a step, so that it finds every gap that the player fits through.
  const Box probe = space.body_at(feet).grown(-step / 2);
  const Box level{{}, space.level().size};
  Box extent = probe;
  std::vector<std::pair<int, int>> open{{0, 0}};
  std::set<std::pair<int, int>> seen{{0, 0}};
  while (!open.empty()) {
    const auto [column, row] = open.back();
    open.pop_back();
    const Box box = probe.moved(Vec2{static_cast<float>(column), static_cast<float>(row)} * step);
    if (!space.can_be_free(box)) continue;
    if (seen.size() > largest_cell_in_steps || space.is_exhausted() || !level.contains(box) ||
        space.touches(box.grown(step), Role::teleport) ||
        space.touches(box.grown(step), Role::goal)) {
      return std::nullopt;
    }
    extent = enclose(extent, box);
    for (const std::pair<int, int>& next :
         {std::pair(column - 1, row), {column + 1, row}, {column, row - 1}, {column, row + 1}}) {
      if (seen.insert(next).second) open.push_back(next);
    }
  }
  return extent;
}

/// A level that is one closed room is not sealed off from anything.
bool is_sealed_in(Space& space, Vec2 feet) {
  const std::optional<Box> cell = enclosure(space, feet);
  if (!cell) return false;
  const Level& level = space.level();
  const Vec2 with_walls = cell->grown(1).size();
  return std::ranges::count(level.zones, Role::goal, &Zone::role) > 0 ||
         4 * with_walls.x * with_walls.y < level.size.x * level.size.y;
}

std::optional<std::string_view> fault_of(Space& space, Vec2 spawn) {
  constexpr float graze_m = 0.02F;
  const std::optional<Vec2> feet = spawn_landing(space, spawn);
  if (space.is_exhausted()) return std::nullopt;
  if (!feet) return "is in terrain or has no ground below it";
  if (space.touches(enclose(space.body_at(spawn), space.body_at(*feet)).grown(-graze_m),
                    Role::hazard)) {
    return "is in or over a hazard, so players die there again and again; move it";
  }
  if (is_sealed_in(space, *feet))
    return "is sealed in by terrain, with no way out that the player fits through";
  return std::nullopt;
}

}  // namespace

void warn_of_bad_starts(Space& space, std::vector<std::string>& warnings) {
  const Level& level = space.level();
  for (const Vec2 spawn :
       std::span(level.spawns).first(std::min(level.spawns.size(), max_players))) {
    if (const std::optional<std::string_view> fault = fault_of(space, spawn)) {
      warnings.push_back(fmt::format("the spawn at {:.1f}, {:.1f} m {}", spawn.x, spawn.y, *fault));
    }
  }
  for (const Zone& zone : level.zones) {
    if (zone.role != Role::checkpoint || space.is_exhausted()) continue;
    const Box body = space.body_at(zone.target);
    const Box fall = enclose(body, space.body_at(space.landing(zone.target).value_or(zone.target)));
    if (!space.touches(fall, Role::hazard)) continue;
    warnings.push_back(fmt::format(
        "the checkpoint at {:.1f}, {:.1f} m brings players back in or over a hazard; move it",
        zone.target.x, zone.target.y));
  }
}

}  // namespace seamless::importer
