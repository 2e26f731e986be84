#include "sim/collision/free_place.hpp"

#include <algorithm>
#include <tuple>

namespace seamless::sim {
namespace {

/// Bounds the search in a thicket of pieces that line up with nothing.
constexpr std::size_t max_lines = 512;

/// The distinct lines that faces lie on, nearest first.
std::vector<Face> lines_within(const Surroundings& around, float radius) {
  std::vector<Face> lines;
  for (const Obstacle& obstacle : around.obstacles) {
    if (obstacle.surface.is_one_way()) continue;
    for (const Face& face : obstacle.faces()) {
      if (std::abs(face.offset) <= radius) lines.push_back(face);
    }
  }
  const auto key = [](const Face& line) {
    return std::tuple(std::abs(line.offset), line.offset, line.normal.y, line.normal.x);
  };
  std::sort(lines.begin(), lines.end(), [&](auto& a, auto& b) { return key(a) < key(b); });
  const auto same = [&](auto& a, auto& b) { return key(a) == key(b); };
  lines.erase(std::unique(lines.begin(), lines.end(), same), lines.end());
  lines.resize(std::min(lines.size(), max_lines));
  return lines;
}

}  // namespace

std::optional<Vec2> bump_out(const Surroundings& around, float limit, const Box& allowed) {
  for (const Vec2 direction : {Vec2{0, 1}, Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}}) {
    const float distance = around.way_out({}, direction, limit);
    const Vec2 place = direction * distance;
    if (distance <= limit && allowed.contains({place, place})) return place;
  }
  return std::nullopt;
}

// The nearest free place is on some face. So start on each face's line at the point nearest to
// the origin, and go both ways until clear.
std::optional<Vec2> nearest_free_place(const Surroundings& around, float radius,
                                       const Box& allowed) {
  std::optional<Vec2> best;
  float best_distance = radius;
  for (const Face& line : lines_within(around, radius)) {
    if (std::abs(line.offset) > best_distance + graze_m) break;
    const Vec2 start = line.normal * line.offset;
    const Vec2 along{line.normal.y, -line.normal.x};
    for (const Vec2 direction : {along, -along}) {
      const float way = around.way_out(start, direction, best_distance + graze_m);
      if (way == infinity) continue;
      const Vec2 place = start + direction * way;
      const float margin = best ? std::clamp(place.y - best->y, -1.0F, 1.0F) * rounding_m : 0;
      if (length(place) > best_distance + margin || !allowed.contains({place, place})) continue;
      best = place;
      best_distance = length(place);
    }
  }
  return best;
}

}  // namespace seamless::sim
