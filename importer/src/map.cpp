#include "map.hpp"

#include <algorithm>

#include "sim/level/validate.hpp"

namespace seamless::importer {

const Property* Thing::find(std::string_view key) const {
  const Property* own = label.find(key);
  return own == nullptr && tile ? tile->find(key) : own;
}

std::size_t Thing::bytes() const {
  std::size_t total = sizeof(Thing) + id.size() + label.name.size() + label.type.size() +
                      frame.points.size() * sizeof(Point);
  for (const Property& property : label.properties) total += property.bytes();
  for (const TileShape& shape : shapes) {
    total += sizeof(TileShape) + shape.outline.points.size() * sizeof(Point);
  }
  return total;
}

std::size_t Layer::cell_count() const {
  if (!is_grid()) return 0;
  std::size_t count = 0;
  for (const Thing& thing : things) count += thing.uses;
  return count - stacked_tiles;
}

const Property* Layer::find(std::string_view key) const {
  const Property* found = label.find(key);
  for (auto group = groups.begin(); found == nullptr && group != groups.end(); ++group) {
    found = (*group)->find(key);
  }
  return found;
}

std::string describe(const Layer& layer) { return fmt::format("layer \"{}\"", layer.label.name); }

std::string describe(const Layer& layer, const Thing& thing) {
  std::string text = layer.kind == Layer::Kind::int_grid ? "value"
                     : layer.is_grid()                   ? "tile"
                                                         : "object";
  if (!thing.id.empty()) text += " " + thing.id;
  const std::string_view name = thing.label.name.empty() ? thing.type() : thing.label.name;
  if (!name.empty()) text += fmt::format(" \"{}\"", name);
  return fmt::format("{}: {}", describe(layer), text);
}

void check_size(Point pixels, double pixels_per_metre) {
  const Point size = pixels * (1 / pixels_per_metre);
  if (std::min(size.x, size.y) <= 0) refuse("the level's width and height must be above 0");
  if (static_cast<float>(std::max(size.x, size.y)) > level_limit::side_m) {
    refuse(
        "the level is {:g} by {:g} m, and the limit is 8 km a side; split it, or raise "
        "pixels_per_metre in an override file",
        size.x, size.y);
  }
}

void charge_cells(double count, MemoryBudget& budget) {
  if (count > limit::layer_cells) {
    refuse("it has {:.0f} cells, and the limit is 16 million; split the map into several", count);
  }
  budget.spend(static_cast<std::size_t>(count) * sizeof(std::uint32_t));
}

}  // namespace seamless::importer
