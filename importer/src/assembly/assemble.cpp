#include "assembly/assemble.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "assembly/bodies.hpp"
#include "assembly/decorations.hpp"
#include "assembly/devices.hpp"
#include "assembly/feature_finder.hpp"
#include "assembly/joints.hpp"
#include "assembly/motion.hpp"
#include "assembly/tile_art.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

/// The physics tests every shape of a zone while a player is within its bounds.
constexpr std::size_t most_hazard_shapes = 32;

/// What a point covers: a square metre above it, or a smaller square round it for a pickup.
Polygon shape_of_point(const Feature& point) {
  constexpr Vec2 pickup_size{0.5F, 0.5F};
  if (point.role == Role::pickup) return Polygon::of(Box::around(point.centre, pickup_size));
  return Polygon::of({point.feet + Vec2{-0.5F, 0}, point.feet + Vec2{0.5F, 1}});
}

/// A hazard by name stays where it is, since its game may mean something else by those properties.
bool follows_a_way(const Feature& feature) {
  return feature.role == Role::moving_platform ||
         (feature.role == Role::hazard && feature.is_stated() && has_motion(feature));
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

class Assembler {
 public:
  Assembler(Map& map, const Frame& frame)
      : map_(map),
        frame_(frame),
        links_(map),
        warnings_(map.warnings),
        objects_(map, frame, links_, warnings_),
        devices_(links_, warnings_),
        joints_(frame, links_, warnings_) {}

  Level assemble(const MapRoles& roles, const AssemblyOptions& options) {
    find_referents(roles);
    FeatureFinder finder(frame_, options.merge_tiles,
                         [this](Feature&& feature) { add(std::move(feature)); });
    for (std::size_t layer = 0; layer < roles.size(); ++layer) {
      finder.add(map_.layers[layer], roles[layer]);
    }
    std::stable_sort(checkpoints_.begin(), checkpoints_.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto& checkpoint : checkpoints_) level_.zones.push_back(std::move(checkpoint.second));

    level_.devices = devices_.link();
    level_.joints = joints_.tie(level_.crates);

    level_.name = map_.name;
    level_.size = to_vector(frame_.position({frame_.extent.max.x, frame_.extent.min.y}));
    level_.decorations = sketch_decorations(map_, roles, frame_);
    if (options.tile_art) {
      level_.tile_layers = collect_tile_art(map_, roles, frame_, objects_, warnings_);
    }
    level_.tilesets = map_.sheets.tilesets();
    level_.objects = objects_.release();
    level_.pixels_per_metre = static_cast<float>(frame_.pixels_per_metre);
    return std::move(level_);
  }

 private:
  static const Property* target_of(const Feature& teleport) {
    const Property* reference = teleport.find("target");
    return is_set(reference) ? reference : teleport.find("destination");
  }

  void find_referents(const MapRoles& roles) {
    for (std::size_t index = 0; index < roles.size(); ++index) {
      const Layer& layer = map_.layers[index];
      for (std::size_t thing = 0; thing < layer.things.size(); ++thing) {
        const ThingRole& role = roles[index].things[thing];
        const Feature feature{layer, layer.things[thing], role, role.role()};
        if (follows_a_way(feature)) {
          if (const Referent* path = links_.object(feature.find("path")))
            paths_.insert(path->thing);
        } else if (feature.role == Role::teleport) {
          if (const Referent* end = links_.object(target_of(feature))) arrivals_.insert(end->thing);
        }
      }
    }
  }

  void warn_of_borrowed_speed(const Feature& feature) {
    const Property* speed = feature.find("speed");
    if (speed == nullptr || speed->holder.empty()) return;
    warnings_.add(feature, fmt::format("it has no speed of its own, so {} = {} is taken for that",
                                       speed->path(), speed->shown()));
  }

  void add(Feature&& feature) {
    if (paths_.contains(&feature.thing) && feature.find("path") == nullptr) return;
    const Role role = feature.role;
    if (has_speed(role) || follows_a_way(feature)) warn_of_borrowed_speed(feature);
    if (is_terrain(role)) return add_terrain(feature);
    if (is_joint(role)) return joints_.add(feature, objects_.index_of(feature));
    if (role == Role::spawn) {
      if (level_.spawns.size() < level_limit::spawns) level_.spawns.push_back(feature.feet);
      return;
    }
    if (feature.shapes.empty()) {
      if (role == Role::moving_platform || is_passing_terrain(role)) return;
      feature.shapes.push_back(shape_of_point(feature));
      feature.centre = feature.shapes[0].bounds().centre();
    }
    warn_of_unused_motion(feature);
    if (follows_a_way(feature) && add_moving(feature)) return;
    if (is_free_body(role)) return add_body(feature);
    const bool is_switched_hazard =
        role == Role::hazard &&
        (feature.roles.is_switched || (feature.is_stated() && feature.flag("scripted")));
    if (is_device(role) || is_switched_hazard) {
      return devices_.add(feature, objects_.index_of_changing(feature));
    }
    add_zone(std::move(feature));
  }

  void warn_of_unused_motion(const Feature& feature) {
    const bool is_unused = feature.role == Role::hazard ? has_motion(feature)
                                                        : feature.role == Role::moving_platform &&
                                                              is_set(feature.find("spin"));
    if (feature.is_stated() || !is_unused) return;
    warnings_.add(
        feature,
        fmt::format("it is a {0} by a guess, so it does not {1}; if it should, give it the "
                    "class \"{0}\"",
                    name(feature.role), feature.role == Role::hazard ? "move or spin" : "spin"));
  }

  void add_terrain(const Feature& feature) {
    const float speed = read_surface_speed(feature, feature.role);
    for (const Polygon& shape : feature.shapes)
      level_.terrain.push_back({shape, feature.role, speed});
  }

  void add_body(const Feature& feature) {
    check_room(level_.crates.size(), level_limit::crates, "crates, balls and free bodies");
    level_.crates.push_back(make_body(feature, frame_, warnings_));
    level_.crates.back().object = objects_.index_of_changing(feature);
  }

  /// Returns false for a hazard that turns out to stand still.
  bool add_moving(const Feature& feature) {
    const Property* reference = feature.find("path");
    const Referent* path = links_.object(reference);
    if (leads_outside(reference)) {
      warnings_.add(feature, "its path is in another level, and is left out");
    } else if (is_set(reference) && path == nullptr) {
      refuse("its path \"{}\" is no object's id or name", reference->shown());
    }
    Platform moving = make_platform(feature, path != nullptr ? path->thing : nullptr, frame_);
    const bool stands_still = moving.path.size() == 1 && moving.spin == 0;
    const bool is_hazard = feature.role == Role::hazard;
    if (is_hazard && stands_still) return false;
    if (stands_still) {
      warnings_.add(feature,
                    "this moving platform stands still; give it dx, dy and period, or path and "
                    "speed, or spin");
    }
    std::vector<Platform>& list = is_hazard ? level_.moving_hazards : level_.platforms;
    check_room(list.size(), is_hazard ? level_limit::moving_hazards : level_limit::platforms,
               is_hazard ? "moving hazards" : "moving platforms");
    moving.object = objects_.index_of_changing(feature);
    list.push_back(std::move(moving));
    return true;
  }

  std::optional<Vec2> find_target(const Feature& feature) {
    const Property* reference = target_of(feature);
    if (const Referent* target = links_.object(reference)) {
      return to_vector(frame_.position(feet_of(target->thing->frame) + target->layer->offset));
    }
    if (leads_outside(reference)) {
      warnings_.add(
          feature,
          "this teleport leads into another level, and a room plays only one, so it does nothing");
      return std::nullopt;
    }
    if (!is_set(reference) && arrivals_.contains(&feature.thing)) return std::nullopt;
    const std::string cause =
        is_set(reference)
            ? fmt::format("this teleport's target \"{}\" is not in the level", reference->shown())
            : "this teleport needs a target property that refers to another object";
    if (feature.is_stated()) refuse("{}", cause);
    warnings_.add(feature, cause + ", so it does nothing");
    return std::nullopt;
  }

  void add_zone(Feature&& feature) {
    const std::vector<std::string_view> names = names_of(feature);
    Zone zone{feature.role, std::move(feature.shapes), feature.feet,
              std::string(names.empty() ? "" : names.front()), objects_.index_of(feature)};
    if (zone.role == Role::teleport) {
      const std::optional<Vec2> target = find_target(feature);
      if (!target) return;
      zone.target = *target;
    }
    while (zone.role == Role::hazard && zone.shapes.size() > most_hazard_shapes) {
      check_room(level_.zones.size(), level_limit::zones, "zones");
      const auto rest = zone.shapes.end() - most_hazard_shapes;
      level_.zones.push_back(
          {zone.role, {rest, zone.shapes.end()}, zone.target, zone.name, zone.object});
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
  Links links_;
  FeatureWarnings warnings_;
  ObjectTable objects_;
  DeviceMaker devices_;
  JointMaker joints_;
  Level level_;
  /// A platform's path is no collider, whichever layer it was drawn in.
  std::set<const Thing*> paths_;
  /// The far end of a teleport that goes one way needs no target.
  std::set<const Thing*> arrivals_;
  /// Each with its order.
  std::vector<std::pair<double, Zone>> checkpoints_;
};

}  // namespace

Level assemble_level(Map& map, const MapRoles& roles, const Frame& frame,
                     const AssemblyOptions& options) {
  return Assembler(map, frame).assemble(roles, options);
}

}  // namespace seamless::importer
