#include "tile_sheets.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

double tiles_along(double image, double tile, const SheetLayout& layout) {
  return std::max(std::floor((image - layout.margin + layout.spacing) / (tile + layout.spacing)),
                  0.0);
}

}  // namespace

std::optional<LevelTile> Sheet::tile(std::uint32_t id) const {
  if (id >= tile_count) return std::nullopt;
  return LevelTile{first_index + id};
}

Sheet TileSheets::add(const SheetLayout& layout) {
  const Point size = layout.tile_size;
  if (std::min(size.x, size.y) < 1 || std::min(layout.margin, layout.spacing) < 0) return {};
  const double columns =
      layout.columns >= 1 ? layout.columns : tiles_along(layout.image_size.x, size.x, layout);
  const double count = layout.tile_count >= 1
                           ? layout.tile_count
                           : columns * tiles_along(layout.image_size.y, size.y, layout);
  if (count < 1) return {};

  const std::string image = printable_text(layout.image);
  const std::string key = fmt::format("{} {} {} {} {} {} {}\n{}", size.x, size.y, layout.margin,
                                      layout.spacing, columns, count, layout.name, image);
  if (const auto found = by_layout_.find(key); found != by_layout_.end()) return found->second;

  const std::uint32_t first =
      tilesets_.empty() ? 0 : tilesets_.back().first_index + tilesets_.back().tile_count;
  if (tilesets_.size() == level_limit::tilesets ||
      std::max(count, columns) > static_cast<double>(level_limit::tiles - first) ||
      std::max({size.x, size.y, layout.margin, layout.spacing}) > level_limit::tile_side_pixels) {
    has_overflowed_ = true;
    return {};
  }
  const auto whole = [](double number) { return static_cast<std::uint32_t>(number); };
  const Sheet sheet{first, whole(count), whole(columns >= 1 ? columns : count)};
  tilesets_.push_back({layout.name, image, first, sheet.tile_count, sheet.columns, whole(size.x),
                       whole(size.y), whole(layout.margin), whole(layout.spacing)});
  return by_layout_[key] = sheet;
}

}  // namespace seamless::importer
