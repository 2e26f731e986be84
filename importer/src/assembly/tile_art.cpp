#include "assembly/tile_art.hpp"

#include <algorithm>

#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

std::size_t count_pictures(const Layer& layer) {
  std::size_t count = layer.pictures.size();
  for (const Thing& thing : layer.things)
    count += layer.is_grid() && thing.picture ? thing.uses : 0;
  return count;
}

template <typename Visit>
void for_each_picture(const Layer& layer, const Visit& visit) {
  for (const CellPicture& picture : layer.pictures) visit(picture);
  std::vector<Extent> extents;
  extents.reserve(layer.things.size());
  for (const Thing& thing : layer.things) extents.push_back(Extent::of(thing.frame.points));
  for (const Block& block : layer.blocks) {
    for (std::size_t index = 0; index < block.cells.size(); ++index) {
      const std::uint32_t holder = block.cells[index];
      if (holder == 0) continue;
      const std::optional<LevelTile>& tile = layer.things[holder - 1].picture;
      if (!tile) continue;
      const int column = block.column + static_cast<int>(index % block.width);
      const int row = block.row + static_cast<int>(index / block.width);
      const Point corner =
          Point{static_cast<double>(column), static_cast<double>(row)} * layer.cell_size;
      const Extent& extent = extents[holder - 1];
      visit(CellPicture{column, row, holder, {corner + extent.min, corner + extent.max}, *tile});
    }
  }
}

}  // namespace

std::vector<LevelTileLayer> collect_tile_art(const Map& map, const MapRoles& roles,
                                             const Frame& frame, ObjectTable& objects,
                                             FeatureWarnings& warnings) {
  if (map.sheets.has_overflowed()) {
    warnings.add(fmt::format(
        "some tiles have no picture for clients: the limits are {} images, {} tiles, and {} pixels "
        "to a tile's side",
        level_limit::tilesets, level_limit::tiles, level_limit::tile_side_pixels));
  }
  std::vector<LevelTileLayer> art;
  std::size_t cells = 0;
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    const Layer& layer = map.layers[index];
    const std::size_t count = count_pictures(layer);
    if (count == 0) continue;
    if (cells + count > level_limit::cells || art.size() == level_limit::tile_layers) {
      warnings.add(fmt::format(
          "{}: clients do not get its tile art, since a level's limits are {} tiles in {} layers",
          describe(layer), level_limit::cells, level_limit::tile_layers));
      continue;
    }
    cells += count;
    LevelTileLayer& drawn = art.emplace_back(LevelTileLayer{
        layer.label.name, layer.visible, static_cast<float>(std::clamp(layer.opacity, 0.0, 1.0))});
    drawn.cells.reserve(count);
    for_each_picture(layer, [&](const CellPicture& picture) {
      // In LDtk, a coin may be stacked on a wall, which stays.
      const Role role =
          picture.holder != 0 ? roles[index].things[picture.holder - 1].role() : Role::decoration;
      if (role != Role::decoration && !is_terrain(role) && objects.take_picture(layer, picture))
        return;
      const Point corner{picture.extent.min.x, picture.extent.max.y};
      drawn.cells.push_back({frame.drawn_position(corner + layer.offset), picture.tile});
    });
  }
  if (map.lists_front_first) std::ranges::reverse(art);
  return art;
}

}  // namespace seamless::importer
