#include "analysis/space.hpp"

#include <algorithm>
#include <functional>

#include "geometry/reach.hpp"
#include "roles/vocabulary.hpp"
#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

/// Shapes that are meant to be flush overlap by less than this.
constexpr float touch_m = 0.01F;

bool overlaps(const Polygon& shape, const Box& box) {
  if (!shape.bounds().overlaps(box)) return false;
  Vec2 from = shape.vertices().back();
  for (const Vec2 to : shape.vertices()) {
    const Vec2 edge = to - from;
    const Vec2 innermost{edge.y > 0 ? box.min.x : box.max.x, edge.x > 0 ? box.max.y : box.min.y};
    if (cross(edge, innermost - from) < 0) return false;
    from = to;
  }
  return true;
}

bool any_blocks(const std::vector<Piece>& pieces, const std::vector<std::uint32_t>& near,
                const Box& box) {
  return std::any_of(near.begin(), near.end(), [&](std::uint32_t index) {
    return pieces[index].role != Role::one_way && overlaps(pieces[index].shape, box);
  });
}

/// The shape's highest point between two vertical lines.
std::optional<float> top_between(const Polygon& shape, float left, float right) {
  std::optional<float> top;
  Vec2 from = shape.vertices().back();
  for (const Vec2 to : shape.vertices()) {
    // Upper edges run leftwards.
    if (to.x < from.x && to.x <= right && from.x >= left) {
      for (const float x : {std::max(to.x, left), std::min(from.x, right)}) {
        const float y = std::lerp(to.y, from.y, (x - to.x) / (from.x - to.x));
        top = std::max(top.value_or(y), y);
      }
    }
    from = to;
  }
  return top;
}

bool has_separating_edge(const Polygon& shape, const Polygon& other) {
  Vec2 from = shape.vertices().back();
  for (const Vec2 to : shape.vertices()) {
    const auto is_outside = [&](Vec2 point) { return cross(to - from, point - from) < 0; };
    if (std::all_of(other.vertices().begin(), other.vertices().end(), is_outside)) return true;
    from = to;
  }
  return false;
}

}  // namespace

bool overlaps(const Polygon& a, const Polygon& b) {
  return !has_separating_edge(a, b) && !has_separating_edge(b, a);
}

Space::Space(const Level& level, Vec2 player_size) : level_(level), player_size_(player_size) {
  std::vector<Box> boxes;
  boxes.reserve(level.terrain.size());
  for (const Piece& piece : level.terrain) boxes.push_back(piece.shape.bounds());
  terrain_ = BoxIndex(boxes);
  boxes.clear();
  for (const Zone& zone : level.zones) boxes.push_back(bounds(zone.shapes));
  for (const Crate& crate : level.crates) boxes.push_back(Box::around(crate.position, crate.size));
  // Low over the ground, a platform would sweep away those who wait for a start.
  for (const Platform& platform : level.platforms) boxes.push_back(reach_of(platform));
  for (const Platform& hazard : level.moving_hazards) boxes.push_back(reach_of(hazard));
  for (const LevelDevice& device : level.devices) {
    if (is_switchable(device.role) || !device.targets.empty())
      boxes.push_back(bounds(device.shapes));
  }
  others_ = BoxIndex(boxes);

  boxes.clear();
  for (const LevelDevice& device : level.devices) {
    if (!is_passing_terrain(device.role) || device.starts_off) continue;
    for (const Polygon& shape : device.shapes) {
      passing_pieces_.push_back({shape, device.surface});
      boxes.push_back(shape.bounds());
    }
  }
  passing_ = BoxIndex(boxes);
}

Box Space::body_at(Vec2 feet) const {
  return Box::around(feet + Vec2{0, player_size_.y / 2}, player_size_);
}

const std::vector<std::uint32_t>& Space::query(const BoxIndex& index, const Box& box) {
  index.query(box, found_);
  work_left_ -= 1 + static_cast<std::int64_t>(found_.size());
  return found_;
}

const std::vector<std::uint32_t>& Space::terrain_near(const Box& box) {
  return query(terrain_, box);
}

bool Space::is_free(const Box& box) {
  const Box inner = box.grown(-touch_m);
  return can_be_free(box) &&
         (passing_pieces_.empty() || !any_blocks(passing_pieces_, query(passing_, inner), inner));
}

bool Space::can_be_free(const Box& box) {
  const Box inner = box.grown(-touch_m);
  return !any_blocks(level_.terrain, terrain_near(inner), inner);
}

bool Space::touches(const Box& box, Role zone_role) {
  for (const std::uint32_t index : query(others_, box)) {
    if (index >= level_.zones.size() || level_.zones[index].role != zone_role) continue;
    work_left_ -= static_cast<std::int64_t>(level_.zones[index].shapes.size());
    for (const Polygon& shape : level_.zones[index].shapes) {
      if (overlaps(shape, box)) return true;
    }
  }
  return false;
}

bool Space::is_taken(const Box& box) {
  constexpr float clearance_m = 0.25F;
  const std::vector<std::uint32_t>& near = query(others_, box.grown(-touch_m));
  if (!near.empty() && near.back() >= level_.zones.size()) return true;
  const Box around = box.grown(clearance_m);
  return touches(around, Role::hazard) || touches(around, Role::goal) ||
         touches(around, Role::teleport) || touches(around, Role::checkpoint);
}

bool Space::is_firm(Vec2 feet) {
  // On the steepest slope that can be walked, the lower foot is this far above the ground.
  const float reach = 1.2F * player_size_.x;
  for (const float side : {-1.0F, 1.0F}) {
    const float x = feet.x + side * (player_size_.x / 2 - 2 * touch_m);
    const Box below{{x, feet.y - reach}, {x, feet.y}};
    bool is_held = false;
    for (const std::uint32_t index : terrain_near(below)) {
      const Piece& piece = level_.terrain[index];
      if (!overlaps(piece.shape, below)) continue;
      if (piece.role == Role::bounce || piece.role == Role::conveyor) return false;
      is_held = true;
    }
    if (!is_held) return false;
  }
  return true;
}

std::vector<float> Space::floors(float x, float low, float high) {
  const float half = player_size_.x / 2 - touch_m;
  std::vector<float> heights;
  const auto add_tops = [&](const BoxIndex& boxes, const std::vector<Piece>& pieces) {
    for (const std::uint32_t index : query(boxes, {{x - half, low}, {x + half, high}})) {
      const std::optional<float> top = top_between(pieces[index].shape, x - half, x + half);
      if (top && *top >= low && *top <= high) heights.push_back(*top);
    }
  };
  add_tops(terrain_, level_.terrain);
  if (!passing_pieces_.empty()) add_tops(passing_, passing_pieces_);
  std::sort(heights.begin(), heights.end(), std::greater());
  heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
  std::erase_if(heights, [&](float y) { return is_exhausted() || !is_free(body_at({x, y})); });
  return heights;
}

std::optional<Vec2> Space::landing(Vec2 feet) {
  constexpr float sunk_m = 0.2F;
  const std::vector<float> heights = floors(feet.x, 0, feet.y + player_size_.y);
  const auto below =
      std::find_if(heights.begin(), heights.end(), [&](float y) { return y <= feet.y + sunk_m; });
  if (below != heights.end() &&
      is_free(enclose(body_at({feet.x, *below}), body_at({feet.x, std::max(feet.y, *below)})))) {
    return Vec2{feet.x, *below};
  }
  if (below == heights.begin()) return std::nullopt;
  return Vec2{feet.x, *std::prev(below)};
}

}  // namespace seamless::importer
