#include "formats/tiled.hpp"

#include "files/cell_data.hpp"
#include "formats/cell_numbers.hpp"
#include "formats/tiled_parts.hpp"
#include "formats/tiled_properties.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

int read_count(const Node& node, int fallback) {
  const int count = node.whole_number(fallback);
  if (count < 0) refuse("{} is {}, but cannot be negative", node.key(), count);
  return count;
}

Point read_tile_size(const Node& root) {
  const Point size{root["tilewidth"].number(), root["tileheight"].number()};
  if (size.x < 1 || size.y < 1) {
    refuse("the map's tilewidth and tileheight are {} and {}, but must be at least 1", size.x,
           size.y);
  }
  return size;
}

class TiledReader {
 public:
  TiledReader(const Node& root, Files& files, const std::filesystem::path& file)
      : columns_(read_count(root["width"], 0)),
        rows_(read_count(root["height"], 0)),
        tile_size_(read_tile_size(root)),
        project_(files, file, budget_),
        parts_(files, file, tile_size_, project_, map_.sheets, budget_),
        tilesets_(parts_.read_tilesets(root)) {
    map_.tile_width = tile_size_.x;
    if (root["infinite"].is_set()) return;
    if (columns_ == 0 || rows_ == 0) refuse("the map's width and height must be at least 1");
    MemoryBudget one_layer;
    within("the map", [&] { charge_cells(static_cast<double>(columns_) * rows_, one_layer); });
    map_.size = tile_size_ * Point{static_cast<double>(columns_), static_cast<double>(rows_)};
  }

  Map read(const Node& root, std::optional<double> pixels_per_metre) {
    if (map_.size) check_size(*map_.size, pixels_per_metre.value_or(map_.tile_width));
    read_layers(root, Layer{.cell_size = tile_size_});
    map_.warnings = project_.warnings();
    // Only now that every size has passed the limits is anything decompressed.
    auto data = cell_data_.begin();
    for (Layer& layer : map_.layers) {
      within(describe(layer), [&] {
        for (Block& block : layer.blocks) {
          block.cells = decode_cells(*data++, static_cast<std::size_t>(block.width) * block.height);
        }
        index_tiles(layer);
      });
    }
    return std::move(map_);
  }

 private:
  /// `inherited` has what the groups around these layers add up to.
  void read_layers(const Node& parent, const Layer& inherited) {
    const bool is_json = parent["layers"].exists();
    for (const Node& node : is_json ? parent["layers"] : parent) {
      const std::string kind = lower_case(is_json ? node["type"].text() : node.key());
      const bool has_tiles = kind == "layer" || kind == "tilelayer";
      if (!has_tiles && kind != "objectgroup" && kind != "imagelayer" && kind != "group") continue;

      budget_.spend(2 * sizeof(Layer) + inherited.groups.size() * sizeof(SharedLabel));
      Layer layer = inherited;
      layer.label = read_tiled_label(node);
      within(describe(layer), [&] {
        project_.complete(layer.label, "layer");
        layer.offset = layer.offset + Point{node["offsetx"].number(), node["offsety"].number()};
        layer.has_parallax = layer.has_parallax || node["parallaxx"].number(1) != 1 ||
                             node["parallaxy"].number(1) != 1;
        layer.visible = layer.visible && (!node["visible"].exists() || node["visible"].is_set());
        layer.opacity *= node["opacity"].number(1);
        if (has_tiles) read_blocks(node, layer);
        if (kind == "objectgroup") layer.things = parts_.read_objects(node, tilesets_);
        if (kind == "imagelayer") layer.kind = Layer::Kind::image;
        if (kind == "group" && layer.groups.size() == limit::nesting) {
          refuse("the groups' nesting is deeper than the limit of {}", limit::nesting);
        }
      });
      if (kind == "group") {
        layer.groups.insert(layer.groups.begin(), std::make_shared<Label>(std::move(layer.label)));
        layer.label = {};
        read_layers(node, layer);
      } else {
        map_.layers.push_back(std::move(layer));
      }
    }
  }

  void read_blocks(const Node& node, Layer& layer) {
    layer.kind = Layer::Kind::tiles;
    // XML has an element for what JSON keeps in the layer itself.
    const Node& holder = node.key().empty() ? node : node["data"];
    std::vector<const Node*> parts = holder.list("chunks", "chunk");
    const bool is_chunked = !parts.empty();
    if (!is_chunked && !map_.size && trimmed(node["data"].text()).empty()) return;
    if (!is_chunked) parts.push_back(&node);

    const CellData format{{}, holder["encoding"].text(), holder["compression"].text()};
    double cells = 0;
    for (const Node* part : parts) {
      const Block& block = layer.blocks.emplace_back(
          Block{(*part)["x"].whole_number(), (*part)["y"].whole_number(),
                read_count((*part)["width"], columns_), read_count((*part)["height"], rows_)});
      const Node& data = (*part)["data"].exists() ? (*part)["data"] : *part;
      if (data.key() == "data" && data[""].exists()) {
        refuse("its data holds something other than whole numbers");
      }
      cell_data_.push_back({data.text(), format.encoding, format.compression});
      cells += static_cast<double>(block.width) * block.height;
    }
    charge_cells(cells, budget_);
  }

  void index_tiles(Layer& layer) {
    std::optional<std::uint32_t> unknown;
    index_cells(layer, budget_, [&](std::uint32_t id) -> std::optional<Thing> {
      if (tile_number(id) == 0) return std::nullopt;
      const TileUse tile = tilesets_.find(id);
      if (!tile.is_known() && !unknown) unknown = tile_number(id);
      Thing thing{.id = std::to_string(tile_number(id))};
      tile.draw_in_cell(tile_size_, thing);
      return thing;
    });
    if (!unknown) return;
    map_.warnings.push_back(fmt::format("{}: no tileset has tile {}, so it counts as a plain tile",
                                        describe(layer), *unknown));
  }

  int columns_;
  int rows_;
  Point tile_size_;
  MemoryBudget budget_;
  Map map_;
  TiledProject project_;
  TiledParts parts_;
  TilesetList tilesets_;
  /// One for each block of each layer, in order.
  std::vector<CellData> cell_data_;
};

}  // namespace

bool is_tiled_map(const Node& root) {
  if (!root.key().empty()) return same_letters(root.key(), "map");
  return same_letters(root["type"].text(), "map") ||
         (root["layers"].exists() && root["tilewidth"].exists());
}

Map read_tiled_map(const Node& root, Files& files, const std::filesystem::path& file,
                   std::optional<double> pixels_per_metre) {
  const std::string orientation = lower_case(root["orientation"].name());
  if (!orientation.empty() && orientation != "orthogonal") {
    refuse("the map is {}, and only orthogonal maps can be played", orientation);
  }
  return TiledReader(root, files, file).read(root, pixels_per_metre);
}

}  // namespace seamless::importer
