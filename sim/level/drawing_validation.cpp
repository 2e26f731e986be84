#include <algorithm>

#include "sim/level/compiled_level.hpp"
#include "sim/level/validation_parts.hpp"

namespace seamless::sim::validation {
namespace {

void check_text(const Subject& subject, std::string_view text) {
  subject.require(text == printable_text(text),
                  "has text that is not printable UTF-8 within 65,535 bytes");
}

std::size_t end_of(const LevelTileset& tileset) {
  return std::size_t{tileset.first_index} + tileset.tile_count;
}

void check_tileset(const Subject& subject, const LevelTileset& tileset) {
  subject.check_name(tileset.name);
  check_text(subject, tileset.image);
  const std::size_t first =
      subject.index > 0 ? end_of(subject.level.tilesets[subject.index - 1]) : 0;
  subject.require(tileset.first_index >= first, "starts before the last one ends");
  subject.require(tileset.first_index <= level_limit::tiles &&
                      tileset.tile_count <= level_limit::tiles - tileset.first_index,
                  "has tiles beyond the 536,870,912th");
  subject.require(tileset.columns > 0, "has no columns");
  subject.require(std::max({tileset.tile_width, tileset.tile_height, tileset.margin,
                            tileset.spacing}) <= level_limit::tile_side_pixels,
                  "has a size of over 65,535 pixels");
}

void check_tile(const Subject& subject, const LevelTile& tile) {
  const std::vector<LevelTileset>& tilesets = subject.level.tilesets;
  const auto next = std::ranges::upper_bound(tilesets, tile.index, {}, &LevelTileset::first_index);
  subject.require(next != tilesets.begin() && tile.index < end_of(*std::prev(next)),
                  "has a tile that is in no tileset");
}

void check_layer(const Subject& subject, const LevelTileLayer& layer) {
  subject.check_name(layer.name);
  subject.require(between(layer.opacity, 0, 1), "has an opacity that is not between 0 and 1");
  for (const LevelTileLayer::Cell& cell : layer.cells) {
    subject.check_point(cell.position);
    check_tile(subject, cell.tile);
  }
}

void check_property(const Subject& subject, const ObjectProperty& property) {
  subject.check_name(property.name);
  if (const auto* number = std::get_if<double>(&property.value)) {
    subject.require(std::isfinite(*number), "has a property that is not a finite number");
  } else if (const auto* text = std::get_if<std::string>(&property.value)) {
    check_text(subject, *text);
  } else if (const auto* reference = std::get_if<ObjectReference>(&property.value)) {
    subject.require(reference->index < subject.level.objects.size(),
                    "refers to an object that the level lacks");
  } else if (const auto* point = std::get_if<Vec2>(&property.value)) {
    subject.check_point(*point);
  }
}

void check_object(const Subject& subject, const LevelObject& object) {
  for (const auto* text : {&object.id, &object.class_name, &object.name, &object.layer}) {
    subject.check_name(*text);
  }
  subject.require(object.shape <= ObjectShape::polyline, "has an unknown kind of shape");
  subject.check_point(object.position);
  subject.require(within(object.size, 2 * level_limit::coordinate_m) &&
                      std::min(object.size.x, object.size.y) >= 0,
                  "has a side that is not between 0 and 32 km");
  subject.check_angle(object.angle);
  for (const Vec2 point : object.points) subject.check_point(point);
  if (object.tile) check_tile(subject, *object.tile);
  for (const ObjectProperty& property : object.properties) check_property(subject, property);
}

}  // namespace

void check_drawing(const Level& level) {
  if (!std::isfinite(level.pixels_per_metre) || level.pixels_per_metre <= 0) {
    throw LevelError("the level's pixels per metre are not a number above 0");
  }
  std::size_t properties = 0;
  std::size_t points = 0;
  for (const LevelObject& object : level.objects) {
    properties += object.properties.size();
    points += object.points.size();
  }
  std::size_t cells = 0;
  for (const LevelTileLayer& layer : level.tile_layers) cells += layer.cells.size();
  check_count(properties, level_limit::properties, "properties");
  check_count(points, level_limit::object_points, "points in its objects");
  check_count(cells, level_limit::cells, "cells of tile art");

  check_each(level, level.tilesets, "tileset", level_limit::tilesets, check_tileset);
  check_each(level, level.tile_layers, "tile layer", level_limit::tile_layers, check_layer);
  check_each(level, level.objects, "object", level_limit::objects, check_object);
}

}  // namespace seamless::sim::validation
