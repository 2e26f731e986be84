#include "map.hpp"

#include <algorithm>

#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {

Figure Figure::around(const Outline& outline, ObjectShape shape) {
  const Extent extent = Extent::of(outline.points);
  return {outline.kind == Outline::Kind::point ? ObjectShape::point : shape,
          (extent.min + extent.max) * 0.5, extent.size()};
}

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

const Property* find_set(const Layer& layer, const Thing& thing, std::string_view key) {
  const Property* own = thing.find(key);
  const Property* found = own != nullptr ? own : layer.find(key);
  if (found == nullptr || found->value.empty()) return nullptr;
  // Tiled gives each number in a class a default, which is 0 until someone chooses one.
  return found->is_default && to_number(found->value) == 0 ? nullptr : found;
}

std::optional<Point> point_of(const Property& property, const Layer& layer) {
  if (property.type != Property::Type::cell) return std::nullopt;
  Point cell;
  for (const Property& member : property.members) {
    if (member.key == "cx") cell.x = to_number(member.value).value_or(0);
    if (member.key == "cy") cell.y = to_number(member.value).value_or(0);
  }
  return (cell + Point{0.5, 0.5}) * layer.cell_size + layer.offset;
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
