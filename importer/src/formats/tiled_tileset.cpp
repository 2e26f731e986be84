#include "formats/tiled_tileset.hpp"

#include <algorithm>

namespace seamless::importer {
namespace {

// The fourth flag turns hexagonal tiles, and means nothing on an orthogonal map.
constexpr std::uint32_t flipped_horizontally = 0x80000000U;
constexpr std::uint32_t flipped_vertically = 0x40000000U;
constexpr std::uint32_t flipped_diagonally = 0x20000000U;

}  // namespace

TileUse::TileUse(std::shared_ptr<const Tileset> tileset, std::uint32_t local_id,
                 std::uint32_t global_id)
    : tileset_(std::move(tileset)), global_id_(global_id) {
  const auto listed = tileset_->tiles.find(local_id);
  const bool is_listed = listed != tileset_->tiles.end();
  tile_ = is_listed ? &listed->second : &tileset_->plain;
  is_known_ = is_listed || local_id < tileset_->count.value_or(UINT32_MAX);
  picture_ = tile_->picture ? tile_->picture : tileset_->sheet.tile(local_id);
}

void TileUse::draw_in_cell(Point cell_size, Thing& thing) const {
  draw(tileset_->fits_grid || !is_known_ ? cell_size : tile_->size, {0, cell_size.y}, thing);
}

void TileUse::draw_as_object(Point size, Thing& thing) const {
  draw(size, Point{0, size.y} - size * tileset_->anchor, thing);
}

void TileUse::draw(Point size, Point bottom_left, Thing& thing) const {
  const auto has = [this](std::uint32_t flag) { return (global_id_ & flag) != 0; };
  Point scale{size.x / tile_->size.x, size.y / tile_->size.y};
  if (tileset_->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  if (has(flipped_diagonally)) std::swap(size.x, size.y);
  const Point centre = bottom_left + size * Point{0.5, -0.5} + tileset_->offset * scale;
  const Point mirror{has(flipped_horizontally) ? -1.0 : 1.0, has(flipped_vertically) ? -1.0 : 1.0};

  thing.tile = tile_->label;
  if (picture_) {
    thing.picture = {picture_->index, has(flipped_horizontally), has(flipped_vertically),
                     has(flipped_diagonally)};
  }
  thing.frame = Outline::rectangle(tile_->size);
  thing.shapes = tile_->shapes;
  thing.transform([&](Point point) {
    point = (point - tile_->size * 0.5) * scale;
    if (has(flipped_diagonally)) std::swap(point.x, point.y);
    return centre + point * mirror;
  });
}

TilesetList::TilesetList(Point plain_size) {
  add(0, std::make_shared<Tileset>(
             Tileset{.plain = {std::make_shared<Label>(), plain_size}, .count = 0}));
}

void TilesetList::add(std::uint32_t first_id, std::shared_ptr<const Tileset> tileset) {
  by_first_id_[first_id] = std::move(tileset);
}

TileUse TilesetList::find(std::uint32_t global_id) const {
  const auto& [first_id, tileset] = *std::prev(by_first_id_.upper_bound(tile_number(global_id)));
  return {tileset, tile_number(global_id) - first_id, global_id};
}

}  // namespace seamless::importer
