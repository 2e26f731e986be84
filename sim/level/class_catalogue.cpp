#include "sim/level/class_catalogue.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "sim/core/shape.hpp"
#include "sim/core/spelling.hpp"
#include "sim/level/validate.hpp"

namespace seamless::sim {
namespace {

/// Makes one class for all of a level's things that are alike.
class LevelClasses {
 public:
  LevelClasses(const Level& level, std::vector<ThingClass>& classes)
      : level_(level), classes_(classes) {
    ids_by_name_.emplace(classes_[crate_class].name, crate_class);
  }

  ClassId of(const Crate& crate) {
    ThingClass wanted{.name = name_of(crate.object, role_of(crate)),
                      .shape = crate.shape,
                      .material = crate.material};
    if (crate.shape == ShapeKind::polygon) {
      wanted.outline = crate.outline;
      wanted.size = size_round_origin(crate.outline);
    }
    return find_or_add(std::move(wanted));
  }

  ClassId of(const LevelDevice& device) {
    const bool has_kind = device.role == Role::pickup && !device.kind.empty();
    return find_or_add({.name = has_kind ? device.kind : name_of(device.object, device.role),
                        .motion = Motion::fixed});
  }

  ClassId of(const Platform& platform, Role role) {
    return find_or_add({.name = name_of(platform.object, role), .motion = Motion::timed});
  }

 private:
  std::string name_of(std::uint32_t object, Role role) const {
    const bool is_named =
        object < level_.objects.size() && !level_.objects[object].class_name.empty();
    return is_named ? level_.objects[object].class_name : std::string(name(role));
  }

  ClassId find_or_add(ThingClass wanted) {
    for (auto [each, end] = ids_by_name_.equal_range(wanted.name); each != end; ++each) {
      if (classes_[each->second] == wanted) return each->second;
    }
    const auto id = static_cast<ClassId>(classes_.size());
    ids_by_name_.emplace(wanted.name, id);
    classes_.push_back(std::move(wanted));
    return id;
  }

  const Level& level_;
  std::vector<ThingClass>& classes_;
  std::multimap<std::string, ClassId> ids_by_name_;
};

}  // namespace

ClassCatalogue::ClassCatalogue(const Level& level, std::span<const ThingClass> declared)
    : classes_{{.name = "crate"}, {.name = "player", .motion = Motion::controlled}} {
  validate(declared);
  LevelClasses drawn(level, classes_);
  for (const Crate& crate : level.crates) of_crates_.push_back(drawn.of(crate));
  for (const LevelDevice& device : level.devices) of_devices_.push_back(drawn.of(device));
  for (const Platform& platform : level.platforms) {
    of_platforms_.push_back(drawn.of(platform, Role::moving_platform));
  }
  for (const Platform& hazard : level.moving_hazards) {
    of_moving_hazards_.push_back(drawn.of(hazard, Role::hazard));
  }

  for (ThingClass& known : classes_) {
    const auto namesake = std::ranges::find(declared, known.name, &ThingClass::name);
    if (namesake != declared.end()) known.fields = namesake->fields;
  }
  first_declared_ = classes_.size();
  classes_.insert(classes_.end(), declared.begin(), declared.end());
}

std::optional<ClassId> ClassCatalogue::find(std::string_view name) const {
  if (name == classes_[player_class].name) return player_class;
  for (const std::span<const ThingClass> classes : {declared(), all()}) {
    const auto found = std::ranges::find(classes, name, &ThingClass::name);
    if (found != classes.end()) return static_cast<ClassId>(&*found - classes_.data());
  }
  return std::nullopt;
}

ClassId ClassCatalogue::named(std::string_view name) const {
  if (const std::optional<ClassId> id = find(name)) return *id;
  std::vector<std::string> names;
  names.reserve(classes_.size());
  for (const ThingClass& each : classes_) names.push_back(each.name);
  throw std::invalid_argument(
      fmt::format("there is no class '{}': declare it in the mode's classes, or did you mean '{}'?",
                  name, nearest_word(name, names)));
}

ClassId ClassCatalogue::class_in_level(BodyId id) const {
  if (id >= first_moving_hazard) return of_moving_hazards_[id - first_moving_hazard];
  if (id >= first_platform) return of_platforms_[id - first_platform];
  return id >= first_device ? of_devices_[id - first_device] : of_crates_[id - max_players];
}

bool ClassCatalogue::describe(Body& body) const {
  if (body.is_player()) body.class_id = player_class;
  if (body.class_id >= classes_.size()) return false;
  const ThingClass& described = classes_[body.class_id];
  body.shape = described.shape;
  body.motion = described.motion;
  body.outline = described.shape == ShapeKind::polygon ? &described.outline : nullptr;
  if (body.outline != nullptr) body.size = size_round_origin(described.outline);
  if (body.shape == ShapeKind::circle) body.size.y = body.size.x;
  return true;
}

}  // namespace seamless::sim
