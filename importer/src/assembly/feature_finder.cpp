#include "assembly/feature_finder.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "assembly/motion.hpp"
#include "links.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

constexpr std::string_view too_many_shapes =
    "the level has over 2 million shapes, which is the limit; split it into several";
static_assert(level_limit::shapes == 2'000'000);

std::optional<Role> own_role(const ThingRole& roles, std::size_t shape) {
  return shape < roles.shape_roles.size() ? roles.shape_roles[shape] : std::nullopt;
}

void add_roles(const ThingRole& thing, std::set<Role>& roles) {
  roles.insert(thing.role());
  for (const std::optional<Role>& role : thing.shape_roles) {
    if (role) roles.insert(*role);
  }
  roles.erase(Role::decoration);
}

/// Whether each cell is a feature of its own. A saw turns about its own middle, but what a layer
/// spins turns as a whole.
bool stands_alone(const Feature& tile) {
  const Role role = tile.role;
  if (role == Role::hazard || role == Role::moving_platform) {
    return spins(tile) && tile.thing.find("spin") != nullptr;
  }
  return role == Role::spawn || role == Role::pickup || is_passing_terrain(role) ||
         is_free_body(role) || is_joint(role);
}

/// Equal for the tiles of one role that may form one feature. Spikes do not join a saw, and a wind
/// does not join one that blows another way.
std::string behaviour_of(const Feature& tile) {
  if (stands_alone(tile)) return "alone";
  const bool is_special_hazard =
      tile.role == Role::hazard && tile.is_stated() && (has_motion(tile) || tile.flag("scripted"));
  if (!is_special_hazard && !is_device(tile.role)) return {};
  std::string values;
  for (const std::string_view name : properties_of(tile.role)) {
    const Property* property = tile.find(squashed(name));
    values += fmt::format("{}\n", property != nullptr ? property->value : "");
  }
  for (const Property* target : switch_references(tile.layer, tile.thing)) {
    values += target->value + '\n';
  }
  return values;
}

Vec2 feet_of(std::span<const Polygon> shapes) {
  const Box box = bounds(shapes);
  return {box.centre().x, box.min.y};
}

/// The extent of what is one upright rectangle as wide as its cell, and so can be stretched.
std::optional<Extent> as_full_width_box(const std::vector<Convex>& pieces, Point cell) {
  if (pieces.size() != 1 || pieces[0].size() != 4) return std::nullopt;
  const Extent box = Extent::of(pieces[0]);
  // A triangle may come as four points of which two are the same, so each corner is looked for.
  for (const Point corner :
       {box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}}) {
    if (std::find(pieces[0].begin(), pieces[0].end(), corner) == pieces[0].end())
      return std::nullopt;
  }
  if (box.min.x != 0 || box.max.x != cell.x) return std::nullopt;
  return box;
}

/// How the things of a grid layer are drawn in one role.
struct Brushes {
  std::vector<std::vector<Convex>> pieces;
  std::vector<CellKind> kinds;
  /// Tiles that differ only in their art get one brush, so that they are joined.
  std::map<std::tuple<double, double, std::string>, std::uint32_t> box_brushes;

  void add(const Feature& tile, std::vector<Convex> drawn, Point cell, bool may_join) {
    CellKind& kind = kinds.emplace_back();
    if (!drawn.empty()) kind.brush = static_cast<std::uint32_t>(kinds.size());
    if (const std::optional<Extent> box = as_full_width_box(drawn, cell); box && may_join) {
      const Property* speed = has_speed(tile.role) ? tile.find("speed") : nullptr;
      const std::tuple key(box->min.y, box->max.y, speed != nullptr ? speed->value : "");
      kind.brush = box_brushes.try_emplace(key, kind.brush).first->second;
      kind.joins_across = true;
      // Each row of one-way tiles is a ledge of its own.
      kind.joins_down = box->max.y == 0 && box->min.y == cell.y && tile.role != Role::one_way;
    }
    pieces.push_back(std::move(drawn));
  }

  std::vector<Convex> stretched(const Patch& patch, Point cell) const {
    if (!kinds[patch.thing].joins_across) return pieces[patch.thing];
    Extent box = Extent::of(pieces[patch.thing][0]);
    box.max.x = cell.x * patch.width;
    box.min.y += cell.y * (patch.height - 1);
    return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
  }
};

}  // namespace

Figure figure_in_cell(const Layer& layer, const Patch& cell) {
  Figure figure = Figure::around(layer.things[cell.thing].frame);
  const Point corner{static_cast<double>(cell.column), static_cast<double>(cell.row)};
  figure.centre = figure.centre + corner * layer.cell_size + layer.offset;
  return figure;
}

Point feet_of(const Outline& outline) {
  if (outline.kind != Outline::Kind::area) return outline.points.back();
  const Extent extent = Extent::of(outline.points);
  return {(extent.min.x + extent.max.x) / 2, extent.max.y};
}

FeatureFinder::FeatureFinder(const Frame& frame, bool merge_tiles, Sink sink)
    : frame_(frame),
      merge_tiles_(merge_tiles),
      sink_(std::move(sink)),
      shapes_left_(level_limit::shapes) {}

void FeatureFinder::add(const Layer& layer, const LayerRoles& roles) {
  if (layer.is_grid()) {
    std::set<Role> present;
    for (const ThingRole& thing : roles.things) add_roles(thing, present);
    for (const Role role : present) add_cells(layer, roles, role);
    return;
  }
  for (std::size_t index = 0; index < layer.things.size(); ++index) {
    within(describe(layer, layer.things[index]),
           [&] { add_object(layer, layer.things[index], roles.things[index]); });
  }
}

FeatureFinder::Pieces FeatureFinder::pieces_of(const Thing& thing, const ThingRole& roles,
                                               Role role) {
  Pieces pieces;
  const auto add = [&](Outline outline) {
    for (Point& point : outline.points) point = frame_.vector(point);
    for (Convex& piece : splitter_.split(outline)) pieces.push_back(std::move(piece));
  };
  if (thing.shapes.empty()) {
    if (roles.role() == role) add(thing.frame);
    return pieces;
  }
  for (std::size_t index = 0; index < thing.shapes.size(); ++index) {
    if (own_role(roles, index).value_or(roles.role()) == role) add(thing.shapes[index].outline);
  }
  return pieces;
}

void FeatureFinder::add_object(const Layer& layer, const Thing& object, const ThingRole& roles) {
  std::set<Role> present;
  add_roles(roles, present);
  for (const Role role : present) {
    Feature feature{layer, object, roles, role};
    feature.centre = to_vector(frame_.position(object.figure.centre + layer.offset));
    feature.feet = to_vector(frame_.position(feet_of(object.frame) + layer.offset));
    add_shapes(pieces_of(object, roles, role), frame_.position(layer.offset), feature.shapes);
    if (object.frame.kind == Outline::Kind::line && !feature.shapes.empty()) {
      feature.feet = feet_of(feature.shapes);
    }
    sink_(std::move(feature));
  }
}

void FeatureFinder::add_cells(const Layer& layer, const LayerRoles& roles, Role role) {
  // Each behaviour takes a pass over the grid.
  constexpr std::size_t most_behaviours = 64;
  std::map<std::string, std::vector<std::size_t>> groups;
  for (std::size_t index = 0; index < layer.things.size(); ++index) {
    std::set<Role> own;
    add_roles(roles.things[index], own);
    if (!own.contains(role)) continue;
    const Feature tile{layer, layer.things[index], roles.things[index], role};
    groups[within(describe(layer, tile.thing), [&] { return behaviour_of(tile); })].push_back(
        index);
  }
  if (groups.size() > most_behaviours) {
    refuse(
        "{}: its {} tiles have {} different sets of properties, and the limit is {}; use objects",
        describe(layer), name(role), groups.size(), most_behaviours);
  }
  for (const auto& group : groups) add_alike_cells(layer, roles, role, group.second);
}

void FeatureFinder::add_alike_cells(const Layer& layer, const LayerRoles& roles, Role role,
                                    const std::vector<std::size_t>& members) {
  const auto tile_at = [&](std::size_t index) {
    return Feature{layer, layer.things[index], roles.things[index], role};
  };
  const Point cell = frame_.vector(layer.cell_size);
  const bool is_alone = stands_alone(tile_at(members.front()));
  const bool may_join = !is_alone && (merge_tiles_ || !is_terrain(role));
  const bool forms_islands = !is_alone && !is_terrain(role);
  Brushes brushes;
  for (std::size_t index = 0; index < layer.things.size(); ++index) {
    const Feature tile = tile_at(index);
    const bool is_member = std::binary_search(members.begin(), members.end(), index);
    within(describe(layer, tile.thing), [&] {
      brushes.add(tile, is_member ? pieces_of(tile.thing, tile.roles, role) : Pieces(), cell,
                  may_join);
    });
  }

  auto patches = find_patches(layer.blocks, brushes.kinds, shapes_left_);
  if (!patches) refuse("{}: {}", describe(layer), too_many_shapes);
  if (forms_islands) {
    std::stable_sort(patches->begin(), patches->end(),
                     [](const Patch& a, const Patch& b) { return a.island < b.island; });
  }
  for (auto patch = patches->begin(); patch != patches->end();) {
    const Patch& first = *patch;
    Feature feature = tile_at(first.thing);
    try {
      do {
        const Point corner{static_cast<double>(patch->column), static_cast<double>(patch->row)};
        add_shapes(brushes.stretched(*patch, cell),
                   frame_.position(corner * layer.cell_size + layer.offset), feature.shapes);
        feature.patches.push_back(*patch);
      } while (++patch != patches->end() && forms_islands && patch->island == first.island);
      if (feature.shapes.empty()) continue;
      feature.feet = feet_of(feature.shapes);
      feature.centre = feature.is_one_cell()
                           ? to_vector(frame_.position(figure_in_cell(layer, first).centre))
                           : bounds(feature.shapes).centre();
      sink_(std::move(feature));
    } catch (const LevelError& error) {
      refuse("{} at column {}, row {}: {}", describe(layer, layer.things[first.thing]),
             first.column, first.row, error.what());
    }
  }
}

void FeatureFinder::add_shapes(const Pieces& pieces, Point offset, std::vector<Polygon>& shapes) {
  if (pieces.size() > shapes_left_) refuse("{}", too_many_shapes);
  shapes_left_ -= pieces.size();
  for (const Convex& piece : pieces) {
    if (const std::optional<Polygon> shape = to_polygon(piece, offset)) shapes.push_back(*shape);
  }
}

}  // namespace seamless::importer
