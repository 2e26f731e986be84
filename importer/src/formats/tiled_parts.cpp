#include "formats/tiled_parts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/tiled_properties.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

namespace fs = std::filesystem;

std::vector<Point> read_points(const Node& node) {
  std::vector<Point> points;
  std::string_view text = trimmed(node["points"].text());
  while (!text.empty()) {
    const std::string_view pair{text.begin(), std::find_if(text.begin(), text.end(), is_space)};
    const std::size_t comma = std::min(pair.find(','), pair.size());
    points.push_back({parse_number(pair.substr(0, comma), "a point's x"),
                      parse_number(pair.substr(std::min(comma + 1, pair.size())), "a point's y")});
    text = trimmed(text.substr(pair.size()));
  }
  for (const Node& point : node) {
    if (point.key().empty()) points.push_back({point["x"].number(), point["y"].number()});
  }
  if (points.empty()) points.emplace_back();
  return points;
}

std::uint32_t read_id(std::string_view text, std::string_view what) {
  const double id = parse_number(text, what);
  if (id < 0 || id > UINT32_MAX || id != std::floor(id)) {
    refuse("{} is {}, but must be a whole number from 0 to {}", what, id, UINT32_MAX);
  }
  return static_cast<std::uint32_t>(id);
}

Point read_anchor(const Node& alignment) {
  const std::string text = lower_case(alignment.text());
  if (text.empty() || text == "unspecified") return {0, 1};
  const auto share = [&text](std::string_view near, std::string_view far) {
    return text.find(near) != std::string::npos ? 0 : text.find(far) != std::string::npos ? 1 : 0.5;
  };
  return {share("left", "right"), share("top", "bottom")};
}

Point image_size(const Node& owner) {
  return {owner["imagewidth"].number(owner["image"]["width"].number()),
          owner["imageheight"].number(owner["image"]["height"].number())};
}

/// Keeps `fallback` for a side of under a pixel, as an image that was missing has.
Point size_or(Point size, Point fallback) {
  return {size.x >= 1 ? size.x : fallback.x, size.y >= 1 ? size.y : fallback.y};
}

}  // namespace

TiledParts::TiledParts(Files& files, const fs::path& map_file, Point tile_size,
                       TiledProject& project, TileSheets& sheets, MemoryBudget& budget)
    : files_(files),
      tile_size_(tile_size),
      project_(project),
      sheets_(sheets),
      budget_(budget),
      no_tilesets_(tile_size),
      open_files_{map_file} {}

template <typename Part, typename Read>
const Part& TiledParts::load(std::string_view kind, const Node& reference,
                             std::map<fs::path, Part>& loaded, const Read& read) {
  return within(fmt::format("{} \"{}\"", kind, reference.name()), [&]() -> const Part& {
    const fs::path written = open_files_.back().parent_path() / reference.text();
    if (const auto found = loaded.find(written); found != loaded.end()) return found->second;

    const fs::path file = files_.resolve_reference(open_files_.back(), reference.text());
    for (const fs::path& open : open_files_) {
      if (files_.tree().is_same_file(open, file)) refuse("the references form a cycle; remove one");
    }
    if (open_files_.size() > limit::nesting) {
      refuse("the references' nesting is deeper than the limit of {}", limit::nesting);
    }
    const std::string text = files_.read_text(file);
    budget_.spend(text.size());
    const Document document(text);
    open_files_.push_back(file);
    Part part = read(document.root());
    open_files_.pop_back();
    return loaded.emplace(written, std::move(part)).first->second;
  });
}

TilesetList TiledParts::read_tilesets(const Node& owner) {
  TilesetList list(tile_size_);
  for (const Node* node : owner.list("tilesets", "tileset")) {
    // Tiled's built-in tiles for automapping rules are in no file.
    if ((*node)["source"].text().starts_with(":/")) continue;
    const Node& first_id = (*node)["firstgid"];
    list.add(first_id.exists() ? read_id(first_id.text(), "firstgid") : 1, find_tileset(*node));
  }
  return list;
}

std::shared_ptr<const Tileset> TiledParts::find_tileset(const Node& node) {
  if (node["source"].text().empty()) {
    return within(fmt::format("tileset \"{}\"", node["name"].name()),
                  [&] { return std::make_shared<Tileset>(read_tileset(node)); });
  }
  return load("tileset", node["source"], tilesets_, [this](const Node& root) {
    if (root["source"].exists()) return find_tileset(root);
    if (!root["tilewidth"].exists() || root["orientation"].exists()) {
      refuse("the file is not a Tiled tileset");
    }
    return std::shared_ptr<const Tileset>(std::make_shared<Tileset>(read_tileset(root)));
  });
}

Tileset TiledParts::read_tileset(const Node& node) {
  budget_.spend(sizeof(Tileset));
  const Point size{node["tilewidth"].number(), node["tileheight"].number()};
  Tileset tileset{.plain = {std::make_shared<Label>(), size_or(size, tile_size_)},
                  .offset = {node["tileoffset"]["x"].number(), node["tileoffset"]["y"].number()},
                  .anchor = read_anchor(node["objectalignment"]),
                  .fits_grid = same_letters(node["tilerendersize"].text(), "grid"),
                  .keeps_aspect = same_letters(node["fillmode"].text(), "preserve-aspect-fit")};
  bool is_collection = false;
  for (const Node* tile : node.list("tiles", "tile")) {
    // Before Tiled 1.2, JSON had the id as the tile's key.
    const std::uint32_t id =
        read_id((*tile)["id"].exists() ? (*tile)["id"].text() : tile->key(), "a tile's id");
    within(fmt::format("tile {}", id), [&] {
      Tileset::Tile& read = tileset.tiles[id] = read_tile(*tile, tileset.plain);
      read.picture = read_own_picture(*tile, node, read.size);
    });
    is_collection = is_collection || (*tile)["image"].exists();
  }
  for (const Node& properties : node["tileproperties"]) {
    const std::uint32_t id = read_id(properties.key(), "a tile's id");
    Tileset::Tile& tile = tileset.tiles.try_emplace(id, tileset.plain).first->second;
    tile.label = std::make_shared<Label>(
        Label{.type = tile.label->type, .properties = read_tiled_properties(properties)});
  }
  if (is_collection) {
    tileset.count = 0;
    return tileset;
  }
  if (node["tilecount"].number() > 0) {
    tileset.count = read_id(node["tilecount"].text(), "tilecount");
  }
  SheetLayout layout = read_image(node, node);
  layout.tile_size = tileset.plain.size;
  layout.margin = node["margin"].number();
  layout.spacing = node["spacing"].number();
  layout.columns = node["columns"].number();
  layout.tile_count = tileset.count.value_or(0);
  tileset.sheet = sheets_.add(layout);
  return tileset;
}

/// The image of a tileset or of one of its tiles, with a path that starts at the map's folder.
SheetLayout TiledParts::read_image(const Node& owner, const Node& tileset) const {
  const Node& image = owner["image"];
  std::string written(image["source"].exists() ? image["source"].text() : trimmed(image.text()));
  std::replace(written.begin(), written.end(), '\\', '/');
  SheetLayout layout{.name = tileset["name"].name(), .image_size = image_size(owner)};
  if (written.empty()) return layout;
  const auto folder_of = [this](const fs::path& file) {
    return files_.tree().absolute(file).parent_path();
  };
  const fs::path folder =
      folder_of(open_files_.back()).lexically_relative(folder_of(open_files_.front()));
  layout.image = (folder / written).lexically_normal().generic_string();
  return layout;
}

/// A tile may be a part of its image, which then counts as a grid of such parts.
std::optional<LevelTile> TiledParts::read_own_picture(const Node& tile, const Node& tileset,
                                                      Point size) {
  if (!tile["image"].exists()) return std::nullopt;
  SheetLayout layout = read_image(tile, tileset);
  budget_.spend(2 * (sizeof(LevelTileset) + layout.name.size() + layout.image.size()));
  layout.tile_size = size;
  layout.image_size = size_or(layout.image_size, size);
  const Sheet sheet = sheets_.add(layout);
  const Point cell{tile["x"].number() / size.x, tile["y"].number() / size.y};
  const double id = cell.y * sheet.columns + cell.x;
  const bool is_on_grid = cell == Point{std::floor(cell.x), std::floor(cell.y)};
  if (!is_on_grid || id < 0 || id >= sheet.tile_count) return std::nullopt;
  return sheet.tile(static_cast<std::uint32_t>(id));
}

Tileset::Tile TiledParts::read_tile(const Node& node, const Tileset::Tile& plain) {
  budget_.spend(sizeof(Tileset::Tile) + sizeof(Label));
  Label label = read_tiled_label(node);
  if (label.type.empty()) label.type = node["type"].name();
  project_.complete(label, "tile");
  const Point part{node["width"].number(), node["height"].number()};
  Tileset::Tile tile{std::make_shared<Label>(std::move(label)),
                     size_or(part, size_or(image_size(node), plain.size))};

  for (Thing& object : read_objects(node["objectgroup"], no_tilesets_)) {
    Outline& outline = object.frame;
    if (object.is_note || outline.kind == Outline::Kind::point) continue;
    // Nobody is meant to be inside a tile, so a line that closes is filled.
    if (outline.points.size() > 3 && length(outline.points.front() - outline.points.back()) < 1) {
      outline.kind = Outline::Kind::area;
    }
    tile.shapes.push_back({std::make_shared<Label>(std::move(object.label)), std::move(outline)});
  }
  return tile;
}

std::vector<Thing> TiledParts::read_objects(const Node& layer, const TilesetList& tilesets) {
  std::vector<Thing> objects;
  for (const Node* node : layer.list("objects", "object")) {
    const std::string id = (*node)["id"].name();
    const std::string name = (*node)["name"].name();
    const std::string place = fmt::format("object {}{}", id.empty() ? "without an id" : id,
                                          name.empty() ? "" : " \"" + name + "\"");
    objects.push_back(within(place, [&] { return read_object(*node, tilesets); }));
  }
  return objects;
}

TiledParts::Draft TiledParts::read_draft(const Node& node, const TilesetList& tilesets) {
  Draft draft;
  if (!node["template"].text().empty()) {
    draft = load("template", node["template"], templates_, [this](const Node& root) {
      if (!root["object"].exists()) refuse("the file is not a Tiled template");
      return read_draft(root["object"], read_tilesets(root));
    });
  }
  Label own = read_tiled_label(node);
  if (own.type.empty()) own.type = node["type"].name();
  if (!own.name.empty()) draft.label.name = own.name;
  if (!own.type.empty()) draft.label.type = own.type;
  inherit(own.properties, draft.label.properties);
  draft.label.properties = std::move(own.properties);

  draft.size = {node["width"].number(draft.size.x), node["height"].number(draft.size.y)};
  draft.rotation_degrees = node["rotation"].number(draft.rotation_degrees);
  if (node["gid"].exists()) {
    const std::uint32_t id = read_id(node["gid"].text(), "gid");
    if (tile_number(id) != 0) draft.tile = tilesets.find(id);
  }

  using Form = Draft::Form;
  constexpr std::array<std::pair<std::string_view, Form>, 6> forms{{{"ellipse", Form::ellipse},
                                                                    {"capsule", Form::capsule},
                                                                    {"point", Form::point},
                                                                    {"polygon", Form::polygon},
                                                                    {"polyline", Form::polyline},
                                                                    {"text", Form::text}}};
  for (const auto& [key, form] : forms) {
    if (!node[key].is_set()) continue;
    draft.form = form;
    if (form == Form::polygon || form == Form::polyline) draft.points = read_points(node[key]);
  }
  return draft;
}

Outline TiledParts::Draft::outline() const {
  switch (form) {
    case Form::ellipse:
      return Outline::ellipse(size);
    case Form::capsule:
      return Outline::capsule(size);
    case Form::point:
      return {};
    case Form::polygon:
      return {Outline::Kind::area, points};
    case Form::polyline:
      return {Outline::Kind::line, points};
    default:
      return Outline::rectangle(size);
  }
}

ObjectShape TiledParts::Draft::shape() const {
  if (tile) return ObjectShape::rectangle;
  switch (form) {
    case Form::ellipse:
      return ObjectShape::ellipse;
    case Form::capsule:
    case Form::polygon:
      return ObjectShape::polygon;
    case Form::polyline:
      return ObjectShape::polyline;
    default:
      return ObjectShape::rectangle;
  }
}

Thing TiledParts::read_object(const Node& node, const TilesetList& tilesets) {
  Draft draft = read_draft(node, tilesets);
  Thing object{.id = node["id"].name(),
               .label = std::move(draft.label),
               .frame = draft.outline(),
               .is_note = draft.form == Draft::Form::text};
  if (draft.tile) {
    draft.tile->draw_as_object(size_or(draft.size, draft.tile->natural_size()), object);
  }
  project_.complete(object.label, "object", object.tile.get());
  budget_.spend(object.bytes());
  const Point position{node["x"].number(), node["y"].number()};
  const auto place = [&](Point point) { return position + rotated(point, draft.rotation_degrees); };
  object.figure = Figure::around(object.frame, draft.shape());
  object.figure.centre = place(object.figure.centre);
  object.figure.degrees = draft.rotation_degrees;
  object.transform(place);
  return object;
}

}  // namespace seamless::importer
