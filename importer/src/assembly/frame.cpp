#include "assembly/frame.hpp"

#include <algorithm>
#include <cmath>

#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

/// An LDtk project's layers each have their own grid, and the one that is stood on is the measure.
double tile_width(const Map& map, const MapRoles& roles) {
  for (std::size_t layer = 0; layer < roles.size(); ++layer) {
    const std::vector<ThingRole>& things = roles[layer].things;
    if (map.layers[layer].kind == Layer::Kind::int_grid &&
        std::any_of(things.begin(), things.end(),
                    [](const ThingRole& thing) { return thing.role() == Role::solid; })) {
      return map.layers[layer].cell_size.x;
    }
  }
  return map.tile_width;
}

/// The corners of each row's cells that are not empty, and of the objects that bear on movement.
void add_corners(const Layer& layer, const LayerRoles& roles, std::optional<Extent>& extent) {
  const auto include = [&](Point point) {
    point = point + layer.offset;
    if (!extent) extent = {point, point};
    extent->include(point);
  };
  const auto is_filled = [](std::uint32_t cell) { return cell != 0; };
  for (const Block& block : layer.blocks) {
    for (int row = 0; block.width > 0 && row < block.height; ++row) {
      const auto cells =
          std::span(block.cells).subspan(std::size_t{1} * row * block.width, block.width);
      const auto first = std::find_if(cells.begin(), cells.end(), is_filled) - cells.begin();
      const auto end = cells.rend() - std::find_if(cells.rbegin(), cells.rend(), is_filled);
      if (end == 0) continue;
      const double top = block.row + row;
      include(Point{static_cast<double>(block.column + first), top} * layer.cell_size);
      include(Point{static_cast<double>(block.column + end), top + 1} * layer.cell_size);
    }
  }
  for (std::size_t index = 0; !layer.is_grid() && index < layer.things.size(); ++index) {
    const Role role = roles.things[index].role();
    if (role == Role::decoration || role == Role::pickup || role == Role::switch_zone) continue;
    for (const Point point : layer.things[index].frame.points) include(point);
  }
}

Extent content_extent(const Map& map, const MapRoles& roles) {
  std::optional<Extent> found;
  for (std::size_t layer = 0; layer < roles.size(); ++layer) {
    add_corners(map.layers[layer], roles[layer], found);
  }
  Extent extent = found.value_or(Extent{});
  extent.include(extent.min + Point{map.tile_width, map.tile_width});
  return extent;
}

}  // namespace

Vec2 Frame::drawn_position(Point pixels) const {
  const auto in_reach = [](double metres) {
    return static_cast<float>(
               std::clamp<double>(metres, -level_limit::coordinate_m, level_limit::coordinate_m)) +
           0.0F;
  };
  const Point metres = position(pixels);
  return {in_reach(metres.x), in_reach(metres.y)};
}

float Frame::angle(const Figure& figure) {
  return to_radians(std::remainder(-figure.degrees, 360)) + 0.0F;
}

Frame frame_of(const Map& map, const MapRoles& roles, std::optional<double> pixels_per_metre) {
  const Frame frame{map.size ? Extent{{}, *map.size} : content_extent(map, roles),
                    pixels_per_metre.value_or(tile_width(map, roles))};
  check_size(frame.extent.size(), frame.pixels_per_metre);
  return frame;
}

}  // namespace seamless::importer
