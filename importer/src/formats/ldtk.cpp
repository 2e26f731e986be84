#include "formats/ldtk.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "files/cell_data.hpp"
#include "formats/cell_numbers.hpp"
#include "formats/ldtk_art.hpp"
#include "formats/ldtk_fields.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

/// Reads an array of two numbers.
Point read_pair(const Node& node, Point fallback = {}) {
  if (!node.exists()) return fallback;
  const std::string_view text = node.text();
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) refuse("{} must be two numbers", node.key());
  return {parse_number(text.substr(0, comma), node.key()),
          parse_number(text.substr(comma + 1), node.key())};
}

/// Definitions by their uid.
class Definitions {
 public:
  explicit Definitions(const Node& list) {
    for (const Node& definition : list) by_uid_.emplace(definition["uid"].text(), &definition);
  }

  /// An empty node if there is none.
  const Node& operator[](const Node& uid) const {
    static constexpr Node none;
    const auto found = by_uid_.find(uid.text());
    return found != by_uid_.end() ? *found->second : none;
  }

 private:
  std::map<std::string_view, const Node*> by_uid_;
};

/// One of a layer's `gridTiles` or `autoLayerTiles`.
struct PlacedTile {
  int column = 0;
  int row = 0;
  std::uint32_t id = 0;
};

/// Empty for one outside the grid.
std::optional<PlacedTile> place_tile(const Node& tile, const Layer& layer) {
  const Block& grid = layer.blocks.front();
  const Point cell = read_pair(tile["px"]) * (1 / layer.cell_size.x);
  const double column = std::round(cell.x);
  const double row = std::round(cell.y);
  if (column < 0 || column >= grid.width || row < 0 || row >= grid.height) return std::nullopt;
  return PlacedTile{static_cast<int>(column), static_cast<int>(row),
                    static_cast<std::uint32_t>(std::max(tile["t"].whole_number(), 0))};
}

/// From the lowest of a stack to the highest.
std::vector<PlacedTile> read_placed_tiles(const Node& list, const Layer& layer) {
  std::vector<PlacedTile> tiles;
  for (const Node& tile : list) {
    if (const std::optional<PlacedTile> placed = place_tile(tile, layer)) tiles.push_back(*placed);
  }
  return tiles;
}

std::size_t position_of(const PlacedTile& tile, const Block& block) {
  return static_cast<std::size_t>(tile.row - block.row) * block.width + tile.column;
}

class LdtkReader {
 public:
  explicit LdtkReader(const Node& project)
      : layers_(project["defs"]["layers"]),
        entities_(project["defs"]["entities"]),
        tilesets_(project["defs"]["tilesets"]),
        default_grid_(project["defaultGridSize"].number(16)) {}

  Map read(const Node& level) {
    if (!level["layerInstances"].exists()) refuse("it has no layerInstances");
    if (default_grid_ < 1) refuse("defaultGridSize must be at least 1");
    level_iid_ = level["iid"].text();
    Map map{.size = Point{level["pxWid"].number(), level["pxHei"].number()},
            .tile_width = default_grid_,
            .lists_front_first = true};
    const std::vector<const Node*> nodes = level.list("layerInstances");
    for (const Node* node : nodes) {
      Layer& layer = map.layers.emplace_back(Layer{.label = {(*node)["__identifier"].name()}});
      within(describe(layer), [&] { read_header(*node, layer); });
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      Layer& layer = map.layers[index];
      within(describe(layer), [&] { read_content(*nodes[index], layer); });
    }
    map.sheets = std::move(sheets_);
    return map;
  }

 private:
  void read_header(const Node& node, Layer& layer) {
    budget_.spend(2 * sizeof(Layer));
    const std::string_view type = node["__type"].text();
    layer.kind = same_letters(type, "IntGrid")     ? Layer::Kind::int_grid
                 : same_letters(type, "Tiles")     ? Layer::Kind::tiles
                 : same_letters(type, "AutoLayer") ? Layer::Kind::auto_tiles
                                                   : Layer::Kind::objects;
    const double grid = node["__gridSize"].number(default_grid_);
    if (grid < 1) refuse("__gridSize is {}, but must be at least 1", grid);
    layer.cell_size = {grid, grid};
    layer.offset = {node["__pxTotalOffsetX"].number(node["pxOffsetX"].number()),
                    node["__pxTotalOffsetY"].number(node["pxOffsetY"].number())};
    const Node& definition = layers_[node["layerDefUid"]];
    layer.has_parallax =
        definition["parallaxFactorX"].number() != 0 || definition["parallaxFactorY"].number() != 0;
    layer.visible = !node["visible"].exists() || node["visible"].is_set();
    layer.opacity = node["__opacity"].number(1);
    if (!layer.is_grid()) return;

    const Block block{.width = node["__cWid"].whole_number(),
                      .height = node["__cHei"].whole_number()};
    if (block.width < 0 || block.height < 0) refuse("__cWid and __cHei cannot be negative");
    charge_cells(static_cast<double>(block.width) * block.height, budget_);
    layer.blocks.push_back(block);
  }

  void read_content(const Node& node, Layer& layer) {
    if (layer.kind == Layer::Kind::int_grid) {
      read_int_grid(node, layer);
    } else if (layer.is_grid()) {
      read_tiles(node, layer);
    } else {
      for (const Node& entity : node["entityInstances"]) {
        within(fmt::format("entity \"{}\"", entity["__identifier"].name()),
               [&] { read_entity(entity, layer); });
      }
    }
    if (layer.is_grid()) read_pictures(node, layer);
  }

  /// A tile keeps its tileset's size, and meets its cell at the layer's pivot.
  Extent tile_extent(const Node& node, const Layer& layer) const {
    const double side =
        tilesets_[node["__tilesetDefUid"]]["tileGridSize"].number(layer.cell_size.x);
    const Node& definition = layers_[node["layerDefUid"]];
    const Point pivot{definition["tilePivotX"].number(), definition["tilePivotY"].number()};
    const Point corner = pivot * (layer.cell_size.x - side);
    return {corner, corner + Point{side, side}};
  }

  void read_pictures(const Node& node, Layer& layer) {
    const Sheet sheet = add_ldtk_sheet(tilesets_[node["__tilesetDefUid"]], sheets_);
    const Extent in_cell = tile_extent(node, layer);
    std::map<std::string_view, std::uint32_t> holders;
    for (const Thing& thing : layer.things) holders.emplace(thing.id, holders.size() + 1);
    const Block& grid = layer.blocks.front();
    for (const Node& tile :
         node[layer.kind == Layer::Kind::tiles ? "gridTiles" : "autoLayerTiles"]) {
      const std::optional<LevelTile> image = read_ldtk_cell_picture(tile, sheet);
      if (!image) continue;
      budget_.spend(sizeof(CellPicture));
      const Point corner = read_pair(tile["px"]);
      CellPicture picture{.extent = {corner + in_cell.min, corner + in_cell.max}, .tile = *image};
      if (const std::optional<PlacedTile> placed = place_tile(tile, layer)) {
        picture.column = placed->column;
        picture.row = placed->row;
        const auto holder = holders.find(std::to_string(placed->id));
        picture.holder = layer.kind == Layer::Kind::int_grid
                             ? grid.cells[position_of(*placed, grid)]
                         : holder != holders.end() ? holder->second
                                                   : 0;
      }
      layer.pictures.push_back(picture);
    }
  }

  void read_int_grid(const Node& node, Layer& layer) {
    Block& block = layer.blocks.front();
    const std::size_t count = static_cast<std::size_t>(block.width) * block.height;
    if (node["intGridCsv"].exists() || !node["intGrid"].exists()) {
      block.cells = decode_cells({node["intGridCsv"].text()}, count);
    } else {
      // Before LDtk 0.8, the cells were listed one by one with values from 0.
      block.cells.resize(count);
      for (const Node& cell : node["intGrid"]) {
        const auto position = static_cast<std::size_t>(cell["coordId"].whole_number());
        if (position >= count) refuse("coordId {} is outside the layer", cell["coordId"].name());
        block.cells[position] = static_cast<std::uint32_t>(cell["v"].whole_number() + 1);
      }
    }

    const Node& definition = layers_[node["layerDefUid"]];
    const Definitions groups(definition["intGridValuesGroups"]);
    std::map<std::uint32_t, Label> labels;
    int position = 0;
    for (const Node& value : definition["intGridValues"]) {
      budget_.spend(sizeof(Label));
      labels[value["value"].whole_number(++position)] = {
          groups[value["groupUid"]]["identifier"].name(), value["identifier"].name()};
    }
    const auto make_thing = [&](std::uint32_t value) {
      auto label = labels.extract(value);
      return Thing{.id = std::to_string(value),
                   .tile = std::make_shared<Label>(label ? label.mapped() : Label{}),
                   .frame = Outline::rectangle(layer.cell_size),
                   .uses = 0};
    };
    index_cells(layer, budget_, make_thing);
    // Unused values count too, so that a value has the same role in every level.
    while (!labels.empty()) layer.things.push_back(make_thing(labels.begin()->first));
    read_art_tags(node, layer);
  }

  void read_art_tags(const Node& node, Layer& layer) {
    const std::map<std::uint32_t, Label> labels =
        read_ldtk_tile_labels(tilesets_[node["__tilesetDefUid"]], budget_);
    if (labels.empty()) return;
    const Block& block = layer.blocks.front();
    std::set<std::pair<std::uint32_t, std::uint32_t>> seen;
    for (const PlacedTile& tile : read_placed_tiles(node["autoLayerTiles"], layer)) {
      const std::uint32_t cell = block.cells[position_of(tile, block)];
      if (cell == 0 || !seen.emplace(cell, tile.id).second) continue;
      std::optional<Label>& art = layer.things[cell - 1].art;
      if (!art) art.emplace();
      const auto label = labels.find(tile.id);
      if (label == labels.end()) continue;
      for (const Property& tag : label->second.properties) budget_.spend(tag.bytes());
      inherit(art->properties, label->second.properties);
    }
  }

  /// A tile whose cell is taken goes into a further block, of its row alone.
  void stack_tiles(std::span<const PlacedTile> tiles, Layer& layer) {
    const int width = layer.blocks.front().width;
    layer.blocks.front().cells.resize(static_cast<std::size_t>(width) *
                                      layer.blocks.front().height);
    std::map<std::size_t, int> depths;
    std::map<std::pair<int, int>, std::size_t> blocks;
    for (const PlacedTile& tile : tiles) {
      const std::size_t position = position_of(tile, layer.blocks.front());
      std::size_t block = 0;
      if (layer.blocks.front().cells[position] != 0) {
        const auto [entry, is_new] =
            blocks.try_emplace({tile.row, ++depths[position]}, layer.blocks.size());
        if (is_new) {
          charge_cells(width, budget_);
          layer.blocks.push_back({0, tile.row, width, 1, std::vector<std::uint32_t>(width)});
        }
        block = entry->second;
        ++layer.stacked_tiles;
      }
      layer.blocks[block].cells[position_of(tile, layer.blocks[block])] = tile.id + 1;
    }
  }

  void read_tiles(const Node& node, Layer& layer) {
    const bool is_automatic = layer.kind == Layer::Kind::auto_tiles;
    stack_tiles(read_placed_tiles(node[is_automatic ? "autoLayerTiles" : "gridTiles"], layer),
                layer);

    const Node& tileset = tilesets_[node["__tilesetDefUid"]];
    const double side = tileset["tileGridSize"].number(layer.cell_size.x);
    if (side < 1) refuse("its tileset's tileGridSize is {}, but must be at least 1", side);
    const Point corner = tile_extent(node, layer).min;

    std::map<std::uint32_t, Label> labels = read_ldtk_tile_labels(tileset, budget_);
    index_cells(layer, budget_, [&](std::uint32_t number) {
      Thing tile{.id = std::to_string(number - 1),
                 .tile = std::make_shared<Label>(std::move(labels[number - 1])),
                 .frame = Outline::rectangle({side, side})};
      tile.transform([corner](Point point) { return point + corner; });
      return tile;
    });
  }

  void read_entity(const Node& node, Layer& layer) {
    const Node& definition = entities_[node["defUid"]];
    const Point size{node["width"].number(definition["width"].number()),
                     node["height"].number(definition["height"].number())};
    const Point pivot =
        read_pair(node["__pivot"], {definition["pivotX"].number(), definition["pivotY"].number()});
    const Point corner = read_pair(node["px"]) - size * pivot;
    Thing entity{.id = node["iid"].name(),
                 .label = {.type = node["__identifier"].name()},
                 .frame = Outline::rectangle(size)};
    entity.transform([corner](Point point) { return point + corner; });
    const bool is_round = same_letters(definition["renderMode"].text(), "Ellipse");
    entity.figure =
        Figure::around(entity.frame, is_round ? ObjectShape::ellipse : ObjectShape::rectangle);
    entity.picture =
        read_ldtk_entity_picture(node["__tile"], tilesets_[node["__tile"]["tilesetUid"]], sheets_);

    std::vector<Thing> guides;
    for (const Node& field : node["fieldInstances"]) {
      const Node& value = field["__value"];
      if (!value.exists()) continue;
      Property& property = entity.label.properties.emplace_back(read_ldtk_field(field, level_iid_));
      if (property.key == "name") entity.label.name = property.shown();
      if (std::optional<Thing> guide = read_guide(node, value, layer.cell_size)) {
        property.value = guide->id =
            fmt::format("{} of {} in {}", property.key, layer.things.size(), layer.label.name);
        guides.push_back(std::move(*guide));
      }
    }
    for (const Node& tag : node["__tags"].exists() ? node["__tags"] : definition["tags"]) {
      entity.label.properties.emplace_back(tag.text(), Property::Type::tag, "true");
    }

    guides.insert(guides.begin(), std::move(entity));
    for (Thing& thing : guides) {
      budget_.spend(thing.bytes());
      layer.things.push_back(std::move(thing));
    }
  }

  /// A field of one or more points becomes what it would be in Tiled: a line for the field to
  /// refer to. It runs from the entity's own cell, along the middle of each cell's floor.
  static std::optional<Thing> read_guide(const Node& entity, const Node& value, Point cell_size) {
    std::vector<Point> cells;
    const auto add = [&cells](const Node& point) {
      if (point["cx"].exists()) cells.push_back({point["cx"].number(), point["cy"].number()});
    };
    add(value);
    for (const Node& point : value) add(point);
    if (cells.empty()) return std::nullopt;
    cells.insert(cells.begin(), read_pair(entity["__grid"]));
    for (Point& cell : cells) cell = (cell + Point{0.5, 1}) * cell_size;
    return Thing{.frame = {Outline::Kind::line, std::move(cells)}, .is_note = true, .uses = 0};
  }

  Definitions layers_;
  Definitions entities_;
  Definitions tilesets_;
  double default_grid_;
  std::string_view level_iid_;
  TileSheets sheets_;
  MemoryBudget budget_;
};

Map read_external_level(const Node& project, const Node& reference, Files& files,
                        const std::filesystem::path& file) {
  return within(fmt::format("level file \"{}\"", reference.name()), [&] {
    const Document document(files.read_text(files.resolve_reference(file, reference.text())));
    const Node& level = document.root();
    if (is_ldtk_project(level) ||
        (!level["layerInstances"].exists() && level["externalRelPath"].exists())) {
      refuse("it holds no layers but refers on to other files, which could form a cycle");
    }
    return LdtkReader(project).read(level);
  });
}

}  // namespace

bool is_ldtk_project(const Node& root) {
  return root["defs"].exists() && (root["levels"].exists() || root["worlds"].exists());
}

std::vector<LdtkLevel> list_ldtk_levels(const Node& project) {
  std::vector<const Node*> worlds = project.list("worlds");
  worlds.insert(worlds.begin(), &project);
  std::map<std::string_view, int> uses;
  for (const Node* world : worlds) {
    for (const Node& level : (*world)["levels"]) ++uses[level["identifier"].text()];
  }
  std::vector<LdtkLevel> levels;
  for (const Node* world : worlds) {
    const std::string world_name = (*world)["identifier"].name();
    for (const Node& level : (*world)["levels"]) {
      const bool is_shared = uses[level["identifier"].text()] > 1 && !world_name.empty();
      const std::string prefix = is_shared ? world_name + "." : "";
      levels.push_back({printable_name(prefix + level["identifier"].name()), &level});
    }
  }
  return levels;
}

Map read_ldtk_level(const Node& project, const LdtkLevel& level, Files& files,
                    const std::filesystem::path& file) {
  const Node& node = *level.node;
  const bool is_external = !node["layerInstances"].exists() && node["externalRelPath"].exists();
  return is_external ? read_external_level(project, node["externalRelPath"], files, file)
                     : LdtkReader(project).read(node);
}

}  // namespace seamless::importer
