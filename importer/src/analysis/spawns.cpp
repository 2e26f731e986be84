#include "analysis/spawns.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <set>
#include <tuple>

#include <fmt/core.h>

namespace seamless::importer {
namespace {

/// How far from the designer's spawn the search goes, along the ground.
constexpr float farthest_m = 100;
/// A place further back than this is a worse start than one a little ahead is unfair.
constexpr float farthest_behind_m = 48;
constexpr float longest_hop_m = 4;
constexpr float elbow_room_m = 0.2F;
constexpr std::size_t most_spots = 2000;

/// A place to stand, and how far it is from where the search began.
struct Spot {
  Vec2 feet;
  float distance = 0;
};

/// Whether a player who stands at `feet` would pass a checkpoint or the goal within `way`.
bool crosses_a_line(Space& space, Vec2 feet, const Box& way) {
  // A spawn may stand in a checkpoint that marks the start.
  return space.touches(way, Role::goal) || (space.touches(way, Role::checkpoint) &&
                                            !space.touches(space.body_at(feet), Role::checkpoint));
}

/// Finds the ground that a player can walk and hop to from a start, and back again.
class GroundSearch {
 public:
  GroundSearch(Space& space, const Settings& settings)
      : space_(space), step_(std::clamp(space.player_size().x * 0.625F, 0.05F, 0.5F)) {
    const float jump = settings.player.jump_speed * settings.player.jump_speed /
                       (2 * std::max(settings.physics.gravity, 1.0F));
    climb_ = std::clamp(0.85F * jump, 1.2F * step_, 10.0F);
  }

  /// The column nearest to `x`. They lie so that one is in the middle of each metre.
  float snapped(float x) const { return std::round(x / step_) * step_; }

  /// Nearest first. Passes over what an earlier call found.
  std::vector<Spot> explore(std::span<const Vec2> starts) {
    const auto is_further = [](const Spot& a, const Spot& b) {
      return std::tuple(a.distance, a.feet.x, a.feet.y) >
             std::tuple(b.distance, b.feet.x, b.feet.y);
    };
    std::priority_queue<Spot, std::vector<Spot>, decltype(is_further)> queue(is_further);
    for (const Vec2 start : starts) queue.push({start});
    std::vector<Spot> found;
    while (!queue.empty() && !space_.is_exhausted() && found.size() < most_spots) {
      const Spot spot = queue.top();
      queue.pop();
      if (spot.distance > farthest_m || !seen_.insert(key(spot.feet)).second) continue;
      found.push_back(spot);
      for (const Vec2 next : neighbours(spot.feet)) {
        const Vec2 way = next - spot.feet;
        queue.push({next, spot.distance + std::abs(way.x) + std::abs(way.y)});
      }
    }
    return found;
  }

 private:
  static std::pair<long, long> key(Vec2 feet) {
    return {std::lround(feet.x * 100), std::lround(feet.y * 100)};
  }

  /// Up from the lower place, and across at the height of the higher.
  bool is_open(Vec2 a, Vec2 b) {
    if (a.y > b.y) std::swap(a, b);
    const Box corner = space_.body_at({a.x, b.y});
    return space_.is_free(enclose(space_.body_at(a), corner)) &&
           space_.is_free(enclose(corner, space_.body_at(b)));
  }

  std::vector<Vec2> neighbours(Vec2 feet) {
    std::vector<Vec2> found;
    const int reach = static_cast<int>(longest_hop_m / step_);
    for (int column = -reach; column <= reach; ++column) {
      const float x = snapped(feet.x + static_cast<float>(column) * step_);
      if (x < 0 || x > space_.level().size.x) continue;
      for (const float y : space_.floors(x, feet.y - climb_, feet.y + climb_)) {
        const Vec2 next{x, y};
        if (seen_.contains(key(next)) || !is_open(feet, next)) continue;
        const Box body = space_.body_at(next);
        if (!space_.touches(body, Role::hazard) &&
            !crosses_a_line(space_, feet, enclose(space_.body_at(feet), body))) {
          found.push_back(next);
        }
      }
    }
    return found;
  }

  Space& space_;
  float step_;
  float climb_;
  std::set<std::pair<long, long>> seen_;
};

/// Where a race from `starts` leads first: to its first checkpoint, or else to any goal.
std::vector<Vec2> first_targets(const Space& space, std::span<const Vec2> starts) {
  std::vector<Vec2> goals;
  for (const Zone& zone : space.level().zones) {
    if (zone.role != Role::checkpoint && zone.role != Role::goal) continue;
    const Box box = bounds(zone.shapes);
    const bool is_start_line = std::any_of(starts.begin(), starts.end(), [&](Vec2 start) {
      return space.body_at(start).overlaps(box);
    });
    if (is_start_line) continue;
    if (zone.role == Role::checkpoint) return {box.centre()};
    if (goals.size() < max_players) goals.push_back(box.centre());
  }
  return goals;
}

Vec2 nearest_to(Vec2 point, std::span<const Vec2> places) {
  return *std::min_element(places.begin(), places.end(), [point](Vec2 a, Vec2 b) {
    return length(a - point) < length(b - point);
  });
}

/// Moves the spots that would give a head start behind those that would not, and drops those that
/// are over half way to a target, or beyond it.
void put_fair_spots_first(std::vector<Spot>& spots, std::span<const Vec2> starts,
                          const Space& space) {
  for (const Vec2 target : first_targets(space, starts)) {
    const float fair = length(target - nearest_to(target, starts));
    std::erase_if(spots, [&](const Spot& spot) {
      const Vec2 start = nearest_to(spot.feet, starts);
      const Vec2 way = target - start;
      const Vec2 lead = spot.feet - start;
      // Unless the way is a climb, ground below a high target is as far along as the target.
      const bool is_level_way = 2 * std::abs(way.x) > std::abs(way.y);
      return length(target - spot.feet) < fair / 2 || dot(lead, way) > dot(way, way) / 2 ||
             (is_level_way && lead.x / way.x > 0.5F);
    });
    for (Spot& spot : spots) {
      if (length(target - spot.feet) < fair - elbow_room_m) spot.distance += farthest_behind_m;
    }
  }
  std::stable_sort(spots.begin(), spots.end(),
                   [](const Spot& a, const Spot& b) { return a.distance < b.distance; });
}

bool is_safe(Space& space, Vec2 feet) {
  const Box body = space.body_at(feet);
  return body.min.x >= 0 && body.max.x <= space.level().size.x && feet.y >= 0 &&
         space.is_firm(feet) && !space.is_taken(body);
}

/// Adds the best of the spots, so that no two players overlap.
void take_spots(Space& space, std::span<const Spot> spots, std::vector<Vec2>& spawns) {
  const Vec2 apart = space.player_size() + Vec2{0.9F * elbow_room_m, 0};
  for (const Spot& spot : spots) {
    if (spawns.size() >= max_players) return;
    const bool is_crowded = std::any_of(spawns.begin(), spawns.end(), [&](Vec2 other) {
      return std::abs(other.x - spot.feet.x) < apart.x && std::abs(other.y - spot.feet.y) < apart.y;
    });
    if (!is_crowded && is_safe(space, spot.feet)) spawns.push_back(spot.feet);
  }
}

std::vector<Vec2> landings(Space& space) {
  const std::vector<Vec2>& spawns = space.level().spawns;
  std::vector<Vec2> found;
  for (const Vec2 spawn : std::span(spawns).first(std::min(spawns.size(), max_players))) {
    if (const std::optional<Vec2> feet = spawn_landing(space, spawn)) found.push_back(*feet);
  }
  return found;
}

/// Adds the ground that players reach by stepping off a ledge, unless it is a mere pit.
void add_lower_ground(Space& space, GroundSearch& search, std::vector<Spot>& spots) {
  constexpr std::size_t least_spots = 16;
  for (std::size_t index = 0; index < spots.size() && spots.size() < most_spots; ++index) {
    const Spot ledge = spots[index];
    for (const float side : {-1.0F, 1.0F}) {
      const Vec2 off{search.snapped(ledge.feet.x + side * space.player_size().x), ledge.feet.y};
      if (!space.is_free(enclose(space.body_at(ledge.feet), space.body_at(off)))) continue;
      const std::optional<Vec2> feet = space.landing(off);
      if (!feet) continue;
      const Box fall = enclose(space.body_at(off), space.body_at(*feet));
      if (space.touches(fall, Role::hazard) || crosses_a_line(space, ledge.feet, fall)) continue;
      const std::vector<Spot> below = search.explore(std::array{*feet});
      if (below.size() < least_spots) continue;
      for (const Spot& spot : below) {
        spots.push_back({spot.feet, ledge.distance + farthest_m + spot.distance});
      }
    }
  }
}

/// Whether a race runs leftwards: from its first checkpoint to its goal, or else from the middle.
bool runs_leftwards(const Level& level) {
  const auto x_of = [&level](Role role) -> std::optional<float> {
    const auto zone = std::ranges::find(level.zones, role, &Zone::role);
    if (zone == level.zones.end()) return std::nullopt;
    return bounds(zone->shapes).centre().x;
  };
  const std::optional<float> first = x_of(Role::checkpoint);
  const std::optional<float> goal = x_of(Role::goal);
  const float middle = level.size.x / 2;
  return first && goal ? *goal < *first : goal.value_or(first.value_or(middle)) < middle;
}

/// With no spawn to go by: the first stretch of ground that holds a full room, or else the
/// largest, from the left or from where a race would begin.
std::vector<Vec2> spawns_anywhere(Space& space, GroundSearch& search, float ceiling) {
  const Level& level = space.level();
  const std::vector<Vec2> targets = first_targets(space, {});
  const bool from_right = runs_leftwards(level);
  std::vector<Vec2> best;
  for (float along = 0; along < level.size.x && !space.is_exhausted(); along += 0.5F) {
    const float x = search.snapped(from_right ? level.size.x - along : along);
    const auto is_passed = [&](Vec2 target) { return from_right ? x < target.x : x > target.x; };
    if (!best.empty() && std::any_of(targets.begin(), targets.end(), is_passed)) break;
    const std::vector<float> floors = space.floors(x, 0, ceiling);
    for (auto y = floors.rbegin(); y != floors.rend(); ++y) {
      const std::array start{Vec2{x, *y}};
      if (!is_safe(space, start[0])) continue;
      std::vector<Spot> spots = search.explore(start);
      // The roof of a closed level is ground too, but no place to play.
      std::erase_if(spots, [ceiling](const Spot& spot) { return spot.feet.y > ceiling; });
      put_fair_spots_first(spots, start, space);
      std::vector<Vec2> spawns;
      take_spots(space, spots, spawns);
      if (spawns.size() > best.size()) best = std::move(spawns);
      if (best.size() == max_players) return best;
    }
  }
  return best;
}

}  // namespace

std::optional<Vec2> spawn_landing(Space& space, Vec2 spawn) {
  // One that grazes a wall is pushed aside.
  for (const float aside : {0.0F, -0.5F, 0.5F}) {
    if (auto feet = space.landing(spawn + Vec2{aside * space.player_size().x, 0})) return feet;
  }
  return std::nullopt;
}

std::vector<Vec2> complete_spawns(Space& space, const Settings& settings,
                                  std::vector<std::string>& warnings) {
  const Level& level = space.level();
  const float indoors = level.size.y - space.player_size().y;
  GroundSearch search(space, settings);
  std::vector<Vec2> spawns = level.spawns;
  const std::vector<Vec2> starts = landings(space);
  if (!starts.empty() && spawns.size() < max_players) {
    std::vector<Spot> spots = search.explore(starts);
    add_lower_ground(space, search, spots);
    put_fair_spots_first(spots, starts, space);
    // Those who start in the air need their places kept free below them.
    std::vector<Vec2> taken = starts;
    take_spots(space, spots, taken);
    spawns.insert(spawns.end(), taken.begin() + std::ssize(starts), taken.end());
    spawns.resize(std::min(spawns.size(), max_players));
  }
  if (spawns.empty()) spawns = spawns_anywhere(space, search, indoors);
  if (spawns.empty()) {
    GroundSearch again(space, settings);
    spawns = spawns_anywhere(space, again, level.size.y);
  }
  if (spawns.empty()) {
    warnings.emplace_back(
        "there is no spawn, and no safe ground that the player fits on; players start at the top");
    spawns.push_back({level.size.x / 2, level.size.y});
  } else if (level.spawns.empty()) {
    warnings.push_back(fmt::format(
        "there is no spawn, so players start from {:.1f}, {:.1f} m; to choose the place, add an "
        "object of the class \"spawn\"",
        spawns.front().x, spawns.front().y));
  }
  return spawns;
}

Vec2 respawn_point(Space& space, const Zone& checkpoint) {
  constexpr float step_m = 0.5F;
  constexpr float longest_drop_m = 4;
  const Box box = bounds(checkpoint.shapes);
  for (float aside = 0; aside <= box.size().x / 2 && !space.is_exhausted(); aside += step_m) {
    for (const float x : {checkpoint.target.x - aside, checkpoint.target.x + aside}) {
      // The lowest floor within it, or else the one that it hangs over.
      std::vector<float> floors = space.floors(x, box.min.y - longest_drop_m, box.max.y);
      auto below = std::find_if(floors.begin(), floors.end(),
                                [&](float y) { return y < box.min.y - elbow_room_m; });
      std::reverse(floors.begin(), below);
      if (below != floors.end()) floors.erase(below + 1, floors.end());
      for (const float y : floors) {
        const Box way = enclose(space.body_at({x, y}), space.body_at({x, std::max(y, box.min.y)}));
        if (space.is_firm({x, y}) && space.is_free(way) && !space.touches(way, Role::hazard)) {
          return {x, y};
        }
      }
    }
  }
  return checkpoint.target;
}

}  // namespace seamless::importer
