#include "assembly/assemble.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "assembly/decorations.hpp"
#include "assembly/motion.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

constexpr float default_bounce_m_s = 25;
constexpr float default_conveyor_m_s = 4;
/// The physics tests every shape of a zone while a player is within its bounds.
constexpr std::size_t most_hazard_shapes = 32;

/// What a zone or a crate covers that was placed as a point.
Polygon square_on(Vec2 feet) { return Polygon::of({feet + Vec2{-0.5F, 0}, feet + Vec2{0.5F, 1}}); }

/// A turned rectangle keeps its angle. Anything else becomes its bounding box.
Crate make_crate(std::span<const Polygon> shapes) {
  const Box box = bounds(shapes);
  Crate crate{box.centre(), box.size()};
  const std::span<const Vec2> corners = shapes[0].vertices();
  if (shapes.size() == 1 && corners.size() == 4) {
    Vec2 across = corners[1] - corners[0];
    Vec2 up = corners[2] - corners[1];
    if (std::abs(across.y) > across.x) across = -std::exchange(up, across);
    if (std::abs(dot(across, up)) < 1e-3F * length(across) * length(up) &&
        length(corners[0] + corners[2] - corners[1] - corners[3]) < 1e-3F) {
      crate.size = {length(across), length(up)};
      crate.angle = std::atan(across.y / across.x) + 0.0F;
    }
  }
  if (std::min(crate.size.x, crate.size.y) < level_limit::smallest_crate_m ||
      std::max(crate.size.x, crate.size.y) > level_limit::largest_crate_m) {
    refuse("it is a crate of {:g} by {:g} m, but a crate's sides must be from {} to {} m",
           crate.size.x, crate.size.y, level_limit::smallest_crate_m, level_limit::largest_crate_m);
  }
  return crate;
}

/// The feature's names, from the most particular to its layer's.
std::vector<std::string_view> names_of(const Feature& feature) {
  std::vector<std::string_view> names{feature.thing.label.name, feature.thing.label.type};
  if (feature.thing.tile) names.emplace_back(feature.thing.tile->type);
  names.emplace_back(feature.layer.label.name);
  std::erase(names, std::string_view());
  return names;
}

/// Infinite for a checkpoint that has no `order` and no number in its name.
double checkpoint_order(const Feature& feature) {
  if (const std::optional<double> order = feature.number("order")) return *order;
  std::vector<std::string_view> names = names_of(feature);
  // The number in "Object Layer 1" says nothing about checkpoints.
  if (!feature.layer.label.name.empty() && !meaning_of_name(names.back())) names.pop_back();
  for (const std::string_view name : names) {
    const auto* first = std::find_if(name.begin(), name.end(), is_digit);
    if (auto number = to_number({first, std::find_if_not(first, name.end(), is_digit)}))
      return *number;
  }
  return INFINITY;
}

void check_room(std::size_t count, std::size_t limit, std::string_view things) {
  if (count >= limit) refuse("the level has over {} {}, which is the limit", limit, things);
}

class Assembler {
 public:
  Assembler(Map& map, const Frame& frame) : map_(map), frame_(frame) {
    for (const Layer& layer : map.layers) {
      if (layer.is_grid()) continue;
      for (const Thing& object : layer.things) {
        by_id_.try_emplace(object.id, &layer, &object);
        by_name_.try_emplace(lower_case(object.label.name), &layer, &object);
      }
    }
  }

  Level assemble(const MapRoles& roles, bool merge_tiles) {
    find_referents(roles);
    FeatureFinder finder(frame_, merge_tiles,
                         [this](Feature&& feature) { add(std::move(feature)); });
    for (std::size_t layer = 0; layer < roles.size(); ++layer) {
      finder.add(map_.layers[layer], roles[layer]);
    }
    std::stable_sort(checkpoints_.begin(), checkpoints_.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto& checkpoint : checkpoints_) level_.zones.push_back(std::move(checkpoint.second));

    level_.name = map_.name;
    level_.size = to_vector(frame_.position({frame_.extent.max.x, frame_.extent.min.y}));
    level_.decorations = sketch_decorations(map_, roles, frame_);
    return std::move(level_);
  }

 private:
  using Object = std::pair<const Layer*, const Thing*>;

  /// Tiled writes 0 for a reference to nothing.
  static bool is_set(const Property* reference) {
    return reference != nullptr && !reference->value.empty() && reference->value != "0";
  }

  /// By id, or else by name.
  const Object* referent(const Property* reference) const {
    if (!is_set(reference)) return nullptr;
    if (const auto found = by_id_.find(reference->value); found != by_id_.end())
      return &found->second;
    const auto found = by_name_.find(lower_case(reference->value));
    return found != by_name_.end() ? &found->second : nullptr;
  }

  static const Property* target_of(const Feature& teleport) {
    const Property* reference = teleport.find("target");
    return is_set(reference) ? reference : teleport.find("destination");
  }

  static bool leads_outside(const Property* reference) {
    return reference != nullptr && reference->type == Property::Type::outside_reference;
  }

  void find_referents(const MapRoles& roles) {
    for (std::size_t index = 0; index < roles.size(); ++index) {
      const Layer& layer = map_.layers[index];
      for (std::size_t thing = 0; thing < layer.things.size(); ++thing) {
        const Feature feature{layer, layer.things[thing], roles[index].things[thing].role()};
        if (feature.role == Role::moving_platform) {
          if (const Object* path = referent(feature.find("path"))) paths_.insert(path->second);
        } else if (feature.role == Role::teleport) {
          if (const Object* end = referent(target_of(feature))) arrivals_.insert(end->second);
        }
      }
    }
  }

  void warn(const Feature& feature, std::string_view text) {
    std::string warning = fmt::format("{}: {}", describe(feature.layer, feature.thing), text);
    // A tile comes here once for each place where it is painted.
    if (warned_.insert(warning).second) map_.warnings.push_back(std::move(warning));
  }

  void warn_of_borrowed_speed(const Feature& feature) {
    const Property* speed = feature.find("speed");
    if (speed == nullptr || speed->holder.empty()) return;
    warn(feature, fmt::format("it has no speed of its own, so {} = {} is taken for that",
                              speed->path(), speed->shown()));
  }

  void add(Feature&& feature) {
    if (paths_.contains(&feature.thing) && feature.find("path") == nullptr) return;
    if (has_speed(feature.role) || feature.role == Role::moving_platform)
      warn_of_borrowed_speed(feature);
    if (is_terrain(feature.role)) return add_terrain(feature);
    if (feature.role == Role::moving_platform) return add_platform(std::move(feature));
    if (feature.role == Role::spawn) {
      if (level_.spawns.size() < level_limit::spawns) level_.spawns.push_back(feature.feet);
      return;
    }
    if (feature.shapes.empty()) feature.shapes.push_back(square_on(feature.feet));
    if (feature.role != Role::crate) return add_zone(std::move(feature));
    check_room(level_.crates.size(), level_limit::crates, "crates");
    level_.crates.push_back(make_crate(feature.shapes));
  }

  void add_terrain(const Feature& feature) {
    const float speed = feature.role == Role::bounce     ? read_speed(feature, default_bounce_m_s)
                        : feature.role == Role::conveyor ? read_speed(feature, default_conveyor_m_s)
                                                         : 0;
    for (const Polygon& shape : feature.shapes)
      level_.terrain.push_back({shape, feature.role, speed});
  }

  void add_platform(Feature&& feature) {
    if (feature.shapes.empty()) return;
    check_room(level_.platforms.size(), level_limit::platforms, "moving platforms");
    const Property* reference = feature.find("path");
    const Object* path = referent(reference);
    if (leads_outside(reference)) {
      warn(feature, "its path is in another level, and is left out");
    } else if (is_set(reference) && path == nullptr) {
      refuse("its path \"{}\" is no object's id or name", reference->shown());
    }
    const Feature source{feature.layer, feature.thing};
    level_.platforms.push_back(
        make_platform(std::move(feature), path != nullptr ? path->second : nullptr, frame_));
    if (level_.platforms.back().path.size() > 1) return;
    warn(source, "this moving platform stands still; give it dx, dy and period, or path and speed");
  }

  std::optional<Vec2> find_target(const Feature& feature) {
    const Property* reference = target_of(feature);
    if (const Object* target = referent(reference)) {
      return to_vector(frame_.position(feet_of(target->second->frame) + target->first->offset));
    }
    if (leads_outside(reference)) {
      warn(feature,
           "this teleport leads into another level, and a room plays only one, so it does nothing");
      return std::nullopt;
    }
    if (!is_set(reference) && arrivals_.contains(&feature.thing)) return std::nullopt;
    const std::string cause =
        is_set(reference)
            ? fmt::format("this teleport's target \"{}\" is not in the level", reference->shown())
            : "this teleport needs a target property that refers to another object";
    if (feature.is_stated) refuse("{}", cause);
    warn(feature, cause + ", so it does nothing");
    return std::nullopt;
  }

  void add_zone(Feature&& feature) {
    const std::vector<std::string_view> names = names_of(feature);
    Zone zone{feature.role, std::move(feature.shapes), feature.feet,
              std::string(names.empty() ? "" : names.front())};
    if (zone.role == Role::teleport) {
      const std::optional<Vec2> target = find_target(feature);
      if (!target) return;
      zone.target = *target;
    }
    while (zone.role == Role::hazard && zone.shapes.size() > most_hazard_shapes) {
      check_room(level_.zones.size(), level_limit::zones, "zones");
      const auto rest = zone.shapes.end() - most_hazard_shapes;
      level_.zones.push_back({zone.role, {rest, zone.shapes.end()}, zone.target, zone.name});
      zone.shapes.erase(rest, zone.shapes.end());
    }
    check_room(level_.zones.size() + checkpoints_.size(), level_limit::zones, "zones");
    if (zone.role == Role::checkpoint) {
      checkpoints_.emplace_back(checkpoint_order(feature), std::move(zone));
    } else {
      level_.zones.push_back(std::move(zone));
    }
  }

  Map& map_;
  Frame frame_;
  Level level_;
  std::map<std::string_view, Object> by_id_;
  std::map<std::string, Object> by_name_;
  /// A platform's path is no collider, whichever layer it was drawn in.
  std::set<const Thing*> paths_;
  /// The far end of a teleport that goes one way needs no target.
  std::set<const Thing*> arrivals_;
  std::set<std::string> warned_;
  /// Each with its order.
  std::vector<std::pair<double, Zone>> checkpoints_;
};

}  // namespace

Level assemble_level(Map& map, const MapRoles& roles, const Frame& frame, bool merge_tiles) {
  return Assembler(map, frame).assemble(roles, merge_tiles);
}

}  // namespace seamless::importer
