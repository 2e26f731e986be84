#include "paint/sprite_plan.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace seamless::play {
namespace {

using sim::Box;
using sim::BoxIndex;

/// Boxes that only touch do not count.
std::vector<std::uint32_t> found_in(const BoxIndex& index, const Box& area) {
  std::vector<std::uint32_t> found;
  index.query(area.grown(-0.01F), found);
  return found;
}

Box bounds_of(const Sprite& sprite) {
  const float diagonal = length(sprite.size);
  return Box::around(sprite.centre,
                     sprite.angle == 0 ? sprite.size : sim::Vec2{diagonal, diagonal});
}

BoxIndex index_fixed_shapes(const sim::Level& level) {
  std::vector<Box> boxes;
  boxes.reserve(level.terrain.size());
  for (const sim::Piece& piece : level.terrain) boxes.push_back(piece.shape.bounds());
  for (const sim::Zone& zone : level.zones) {
    for (const sim::Polygon& shape : zone.shapes) boxes.push_back(shape.bounds());
  }
  return BoxIndex(boxes);
}

/// All that may move or go, by where it came from in the map.
struct Owners {
  explicit Owners(const sim::Level& level) {
    std::vector<Box> boxes;
    const auto add = [&](sim::BodyId id, std::uint32_t object,
                         std::span<const sim::Polygon> shapes) {
      if (object != sim::no_object) return void(by_object.emplace(object, id));
      for (const sim::Polygon& shape : shapes) {
        boxes.push_back(shape.bounds());
        of_tile_shapes.push_back(id);
      }
    };
    const auto add_all = [&](sim::BodyId id, const auto& list) {
      for (const auto& each : list) add(id++, each.object, each.shapes);
    };
    add_all(sim::first_device, level.devices);
    add_all(sim::first_platform, level.platforms);
    add_all(sim::first_moving_hazard, level.moving_hazards);
    sim::BodyId id = sim::max_players;
    for (const sim::Crate& crate : level.crates) {
      add(id++, crate.object,
          std::array{sim::Polygon::of(Box::around(crate.position, crate.size))});
    }
    tile_shapes = BoxIndex(boxes);
  }

  std::map<std::uint32_t, sim::BodyId> by_object;
  /// Over the shapes of those that were painted in a tile layer.
  BoxIndex tile_shapes;
  std::vector<sim::BodyId> of_tile_shapes;
};

}  // namespace

SpritePlan::SpritePlan(const sim::Level& level, const std::vector<bool>& has_image) {
  const Owners owners(level);
  const BoxIndex shapes = index_fixed_shapes(level);
  std::vector<Box> foreground;
  // From the front, since the topmost tile in a place is that of a device there.
  std::set<std::tuple<float, float>> claimed;
  for (auto layer = level.tile_layers.rbegin(); layer != level.tile_layers.rend(); ++layer) {
    if (!layer->visible) continue;
    std::vector<Box> on_shapes;
    const std::size_t count_before = fixed_.size();
    for (auto cell = layer->cells.rbegin(); cell != layer->cells.rend(); ++cell) {
      const auto tile = client::sprite_of(*cell, level);
      if (!tile || !has_image[tile->tileset]) continue;
      const Sprite sprite{*tile, layer->opacity};
      const std::vector<std::uint32_t> under = found_in(owners.tile_shapes, bounds_of(sprite));
      if (!under.empty() && claimed.emplace(cell->position.x, cell->position.y).second) {
        owned_[owners.of_tile_shapes[under.front()]].push_back(sprite);
        continue;
      }
      fixed_.push_back(sprite);
      if (!found_in(shapes, bounds_of(sprite)).empty()) on_shapes.push_back(bounds_of(sprite));
    }
    // A layer that lies mostly over open air is a backdrop, and shows no terrain.
    if (2 * on_shapes.size() > fixed_.size() - count_before) {
      foreground.insert(foreground.end(), on_shapes.begin(), on_shapes.end());
    }
  }
  std::ranges::reverse(fixed_);

  for (std::uint32_t object = 0; object < level.objects.size(); ++object) {
    const auto tile = client::sprite_of(level.objects[object], level);
    if (!tile || !has_image[tile->tileset]) continue;
    const auto owner = owners.by_object.find(object);
    const bool is_fixed = owner == owners.by_object.end();
    (is_fixed ? fixed_ : owned_[owner->second]).push_back({*tile, 1, object});
    if (is_fixed) foreground.push_back(bounds_of(fixed_.back()));
  }
  std::vector<Box> boxes(fixed_.size());
  std::ranges::transform(fixed_, boxes.begin(), bounds_of);
  fixed_index_ = BoxIndex(boxes);
  foreground_ = BoxIndex(foreground);
}

std::vector<const Sprite*> SpritePlan::fixed_in(const Box& area) const {
  std::vector<const Sprite*> sprites;
  for (const std::uint32_t index : found_in(fixed_index_, area)) sprites.push_back(&fixed_[index]);
  return sprites;
}

const std::vector<Sprite>& SpritePlan::of(sim::BodyId id) const {
  static const std::vector<Sprite> none;
  const auto found = owned_.find(id);
  return found != owned_.end() ? found->second : none;
}

bool SpritePlan::shows(const sim::Polygon& shape) const {
  sim::Vec2 sum;
  for (const sim::Vec2 corner : shape.vertices()) sum += corner;
  const sim::Vec2 centre = sum * (1.0F / shape.count);
  return !found_in(foreground_, Box::around(centre, {0.1F, 0.1F})).empty();
}

}  // namespace seamless::play
