// Objects and tile art, to and from `schema::Drawing`.
#include "sim/level/encoding_parts.hpp"
#include "sim/level/validate.hpp"

namespace seamless::sim::encoding {
namespace {

constexpr std::uint32_t flip_x_bit = 1U << 31U;
constexpr std::uint32_t flip_y_bit = 1U << 30U;
constexpr std::uint32_t flip_diagonal_bit = 1U << 29U;
static_assert(level_limit::tiles == flip_diagonal_bit);

std::uint32_t pack(const LevelTile& tile) {
  return tile.index | (tile.flip_x ? flip_x_bit : 0) | (tile.flip_y ? flip_y_bit : 0) |
         (tile.flip_diagonal ? flip_diagonal_bit : 0);
}

LevelTile unpack(std::uint32_t bits) {
  return {bits & (flip_diagonal_bit - 1), (bits & flip_x_bit) != 0, (bits & flip_y_bit) != 0,
          (bits & flip_diagonal_bit) != 0};
}

Vec2 place_in_run(Vec2 start, float step, std::uint32_t index) {
  return {start.x + step * static_cast<float>(index), start.y};
}

/// The longest run that gives the first of these cells their exact positions.
schema::TileRun first_run(std::span<const LevelTileLayer::Cell> cells) {
  const Vec2 start = cells[0].position;
  const float step = cells.size() > 1 ? cells[1].position.x - start.x : 0;
  std::uint32_t count = 1;
  while (count < cells.size() && cells[count].position == place_in_run(start, step, count)) ++count;
  return {to_point(start), step, count};
}

flatbuffers::Offset<schema::TileLayer> write_layer(Builder& builder, const LevelTileLayer& layer,
                                                   std::vector<schema::TileRun>& runs,
                                                   std::vector<std::uint32_t>& tiles) {
  std::uint32_t run_count = 0;
  for (std::span cells(layer.cells); !cells.empty(); ++run_count) {
    cells = cells.subspan(runs.emplace_back(first_run(cells)).tile_count());
  }
  for (const LevelTileLayer::Cell& cell : layer.cells) tiles.push_back(pack(cell.tile));
  return schema::CreateTileLayerDirect(builder, text_field(layer.name), layer.visible,
                                       layer.opacity, run_count);
}

LevelTileLayer read_layer(const schema::TileLayer& stored, ListReader<const schema::TileRun*>& runs,
                          ListReader<std::uint32_t>& tiles, TextReader& texts) {
  LevelTileLayer layer{texts.take(stored.name()), stored.visible(), stored.opacity(), {}};
  for (std::uint32_t taken = 0; taken < stored.run_count(); ++taken) {
    const schema::TileRun& run = *runs.take();
    for (std::uint32_t index = 0; index < run.tile_count(); ++index) {
      layer.cells.push_back(
          {place_in_run(to_vector(&run.start()), run.step(), index), unpack(tiles.take())});
    }
  }
  return layer;
}

flatbuffers::Offset<schema::Tileset> write_tileset(Builder& builder, const LevelTileset& tileset) {
  return schema::CreateTilesetDirect(builder, text_field(tileset.name), text_field(tileset.image),
                                     tileset.first_index, tileset.tile_count, tileset.columns,
                                     tileset.tile_width, tileset.tile_height, tileset.margin,
                                     tileset.spacing);
}

LevelTileset read_tileset(const schema::Tileset& stored, TextReader& texts) {
  return {.name = texts.take(stored.name()),
          .image = texts.take(stored.image()),
          .first_index = stored.first_index(),
          .tile_count = stored.tile_count(),
          .columns = stored.columns(),
          .tile_width = stored.tile_width(),
          .tile_height = stored.tile_height(),
          .margin = stored.margin(),
          .spacing = stored.spacing()};
}

flatbuffers::Offset<schema::Object> write_object(Builder& builder, const LevelObject& object,
                                                 std::vector<schema::Point>& points,
                                                 Tables<schema::Property>& properties) {
  std::uint32_t property_count = 0;
  for (const ObjectProperty& property : object.properties) {
    if (property.secret) continue;
    properties.push_back(write_property(builder, property));
    ++property_count;
  }
  return schema::CreateObjectDirect(
      builder, text_field(object.id), text_field(object.class_name), text_field(object.name),
      text_field(object.layer), static_cast<std::uint8_t>(object.shape),
      PointField(object.position).get(), PointField(object.size).get(), object.angle,
      add_points(points, object.points),
      object.tile ? std::optional(pack(*object.tile)) : std::nullopt, property_count);
}

LevelObject read_object(const schema::Object& stored, PointReader& points,
                        ListReader<flatbuffers::Offset<schema::Property>>& properties,
                        TextReader& texts) {
  LevelObject object{.id = texts.take(stored.id()),
                     .class_name = texts.take(stored.class_name()),
                     .name = texts.take(stored.name()),
                     .layer = texts.take(stored.layer()),
                     .shape = static_cast<ObjectShape>(stored.shape()),
                     .position = to_vector(stored.position()),
                     .size = to_vector(stored.size()),
                     .angle = stored.angle(),
                     .points = take_points(points, stored.point_count())};
  if (const auto tile = stored.tile()) object.tile = unpack(*tile);
  while (object.properties.size() < stored.property_count()) {
    object.properties.push_back(read_property(*properties.take(), texts));
  }
  return object;
}

/// The fields of a `schema::Property`, for whichever type a value has.
struct StoredValue {
  schema::PropertyType type;
  std::int64_t integer = 0;
  double number = 0;
  const char* text = nullptr;
  Vec2 position{};
};

StoredValue stored(bool flag) { return {schema::PropertyType::Flag, flag ? 1 : 0}; }
StoredValue stored(std::int64_t integer) { return {schema::PropertyType::Integer, integer}; }
StoredValue stored(ObjectReference to) { return {schema::PropertyType::Reference, to.index}; }
StoredValue stored(double number) {
  return {.type = schema::PropertyType::Number, .number = number};
}
StoredValue stored(const std::string& text) {
  return {.type = schema::PropertyType::Text, .text = text_field(text)};
}
StoredValue stored(Vec2 point) {
  return {.type = schema::PropertyType::Position, .position = point};
}

}  // namespace

flatbuffers::Offset<schema::Property> write_property(Builder& builder,
                                                     const ObjectProperty& property) {
  const StoredValue value = std::visit([](const auto& any) { return stored(any); }, property.value);
  return schema::CreatePropertyDirect(builder, text_field(property.name), value.type, value.integer,
                                      value.number, value.text, PointField(value.position).get());
}

ObjectProperty read_property(const schema::Property& stored, TextReader& texts) {
  std::string name = texts.take(stored.name());
  switch (stored.type()) {
    case schema::PropertyType::Flag:
      return {std::move(name), stored.integer() != 0};
    case schema::PropertyType::Integer:
      return {std::move(name), stored.integer()};
    case schema::PropertyType::Number:
      return {std::move(name), stored.number()};
    case schema::PropertyType::Text:
      return {std::move(name), texts.take(stored.text())};
    case schema::PropertyType::Reference:
      return {std::move(name), ObjectReference{static_cast<std::uint32_t>(stored.integer())}};
    case schema::PropertyType::Position:
      return {std::move(name), to_vector(stored.position())};
  }
  refuse_damaged();
}

flatbuffers::Offset<schema::Drawing> write_drawing(Builder& builder, const Level& level) {
  if (level.objects.empty() && level.tilesets.empty() && level.tile_layers.empty() &&
      level.pixels_per_metre == Level().pixels_per_metre) {
    return {};
  }
  Tables<schema::Object> objects;
  std::vector<schema::Point> points;
  Tables<schema::Property> properties;
  for (const LevelObject& object : level.objects) {
    objects.push_back(write_object(builder, object, points, properties));
  }
  Tables<schema::Tileset> tilesets;
  for (const LevelTileset& tileset : level.tilesets) {
    tilesets.push_back(write_tileset(builder, tileset));
  }
  Tables<schema::TileLayer> layers;
  std::vector<schema::TileRun> runs;
  std::vector<std::uint32_t> tiles;
  for (const LevelTileLayer& layer : level.tile_layers) {
    layers.push_back(write_layer(builder, layer, runs, tiles));
  }
  return schema::CreateDrawingDirect(builder, level.pixels_per_metre, &objects, &points,
                                     &properties, &tilesets, &layers, &runs, &tiles);
}

void read_drawing(const schema::Drawing& stored, TextReader& texts, Level& level) {
  level.pixels_per_metre = stored.pixels_per_metre();
  PointReader points(stored.object_points(), level_limit::object_points);
  ListReader properties(stored.properties(), level_limit::properties);
  for (ListReader objects(stored.objects(), level_limit::objects); !objects.done();) {
    level.objects.push_back(read_object(*objects.take(), points, properties, texts));
  }
  for (ListReader tilesets(stored.tilesets(), level_limit::tilesets); !tilesets.done();) {
    level.tilesets.push_back(read_tileset(*tilesets.take(), texts));
  }
  ListReader runs(stored.tile_runs(), level_limit::cells);
  ListReader tiles(stored.tiles(), level_limit::cells);
  for (ListReader layers(stored.tile_layers(), level_limit::tile_layers); !layers.done();) {
    level.tile_layers.push_back(read_layer(*layers.take(), runs, tiles, texts));
  }
}

}  // namespace seamless::sim::encoding
