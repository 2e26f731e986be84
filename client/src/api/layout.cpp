#include <algorithm>
#include <utility>

#include <seamless/client/internal/picture.hpp>
#include <seamless/client/layout.hpp>

#include "prediction/partial_world.hpp"
#include "sim/core/trigonometry.hpp"

namespace seamless::client {
namespace {

/// All but where it goes.
std::optional<TileSprite> cut_out(const sim::LevelTile& tile, const sim::Level& level) {
  const auto set = std::ranges::find_if(level.tilesets, [&](const sim::LevelTileset& each) {
    return tile.index >= each.first_index && tile.index - each.first_index < each.tile_count;
  });
  if (set == level.tilesets.end()) return std::nullopt;
  const std::uint32_t index = tile.index - set->first_index;
  const std::uint32_t columns = std::max(set->columns, 1U);
  return TileSprite{.tileset = static_cast<std::uint32_t>(set - level.tilesets.begin()),
                    .index = index,
                    .source_x = set->margin + index % columns * (set->tile_width + set->spacing),
                    .source_y = set->margin + index / columns * (set->tile_height + set->spacing),
                    .source_width = set->tile_width,
                    .source_height = set->tile_height,
                    .flip_x = tile.flip_x,
                    .flip_y = tile.flip_y,
                    .flip_diagonal = tile.flip_diagonal};
}

/// Where a body has taken a point that was on it as the level started.
std::optional<sim::Vec2> carried_by(sim::BodyId id, sim::Vec2 anchor, const sim::Level& level,
                                    std::span<const sim::Body> bodies) {
  if (id == sim::no_body) return anchor;
  const sim::Body* body = find_body(bodies, id);
  if (body == nullptr || body->generation != 0) return std::nullopt;
  const sim::Crate& drawn = level.crates[id - sim::max_players];
  return body->position +
         sim::rotated(anchor - drawn.position, sim::direction_of(body->angle - drawn.angle));
}

}  // namespace

std::optional<TileSprite> sprite_of(const sim::LevelTileLayer::Cell& cell,
                                    const sim::Level& level) {
  std::optional<TileSprite> sprite = cut_out(cell.tile, level);
  if (!sprite) return std::nullopt;
  sprite->size = {static_cast<float>(sprite->source_width) / level.pixels_per_metre,
                  static_cast<float>(sprite->source_height) / level.pixels_per_metre};
  if (sprite->flip_diagonal) std::swap(sprite->size.x, sprite->size.y);
  sprite->centre = cell.position + sprite->size * 0.5F;
  return sprite;
}

std::optional<TileSprite> sprite_of(const sim::LevelObject& object, const sim::Level& level) {
  std::optional<TileSprite> sprite = object.tile ? cut_out(*object.tile, level) : std::nullopt;
  if (!sprite) return std::nullopt;
  sprite->centre = object.position;
  sprite->size = object.size;
  sprite->angle = object.angle;
  return sprite;
}

std::optional<JointEnds> ends_of(const sim::LevelJoint& joint, const sim::Level& level,
                                 std::span<const sim::Body> bodies) {
  const auto first = carried_by(joint.first, joint.first_anchor, level, bodies);
  const auto second = carried_by(joint.second, joint.second_anchor, level, bodies);
  if (!first || !second) return std::nullopt;
  return JointEnds{*first, *second};
}

}  // namespace seamless::client
