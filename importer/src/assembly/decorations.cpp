#include "assembly/decorations.hpp"

#include <algorithm>

#include "geometry/patches.hpp"

namespace seamless::importer {
namespace {

constexpr std::size_t most_decorations = 4096;

/// In pixels from the layer's origin.
std::vector<Extent> extents_of(const Layer& layer, const LayerRoles& roles, std::size_t most) {
  std::vector<Extent> extents;
  std::vector<CellKind> kinds;
  for (std::size_t index = 0; index < layer.things.size(); ++index) {
    const Thing& thing = layer.things[index];
    const bool is_drawn = roles.things[index].role() == Role::decoration && !thing.is_note &&
                          thing.frame.kind == Outline::Kind::area;
    if (layer.is_grid()) {
      kinds.push_back({is_drawn ? 1U : 0U, true, true});
    } else if (is_drawn) {
      extents.push_back(Extent::of(thing.frame.points));
    }
  }
  const auto is_drawn = [](const CellKind& kind) { return kind.brush != 0; };
  if (std::any_of(kinds.begin(), kinds.end(), is_drawn)) {
    for (const Patch& patch :
         find_patches(layer.blocks, kinds, most).value_or(std::vector<Patch>{})) {
      const Point corner{static_cast<double>(patch.column), static_cast<double>(patch.row)};
      const Point size{static_cast<double>(patch.width), static_cast<double>(patch.height)};
      extents.push_back({corner * layer.cell_size, (corner + size) * layer.cell_size});
    }
  }
  if (extents.size() > most) extents.clear();
  return extents;
}

}  // namespace

std::vector<Polygon> sketch_decorations(const Map& map, const MapRoles& roles, const Frame& frame) {
  const auto place = [&frame](Point pixels) {
    return frame.position({std::clamp(pixels.x, frame.extent.min.x, frame.extent.max.x),
                           std::clamp(pixels.y, frame.extent.min.y, frame.extent.max.y)});
  };
  std::vector<Polygon> shapes;
  for (std::size_t index = 0; index < roles.size(); ++index) {
    const Layer& layer = map.layers[index];
    if (layer.has_parallax || layer.kind == Layer::Kind::auto_tiles) continue;
    for (const Extent& extent : extents_of(layer, roles[index], most_decorations - shapes.size())) {
      const Point low = place(layer.offset + Point{extent.min.x, extent.max.y});
      const Point high = place(layer.offset + Point{extent.max.x, extent.min.y});
      const Convex box{low, {high.x, low.y}, high, {low.x, high.y}};
      if (const std::optional<Polygon> shape = to_polygon(box)) shapes.push_back(*shape);
    }
  }
  return shapes;
}

}  // namespace seamless::importer
