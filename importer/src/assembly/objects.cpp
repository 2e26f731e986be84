#include "assembly/objects.hpp"

#include <algorithm>
#include <charconv>

#include "assembly/feature_finder.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

/// Of all objects together, which leaves most of a compiled level to what is played.
constexpr std::size_t most_bytes = max_compiled_level_bytes / 2;
/// About what each takes in a compiled level, without its text.
constexpr std::size_t object_bytes = 96;
constexpr std::size_t property_bytes = 48;

/// True for "secret", "secret_code" and "SecretCode", but not for "secretary".
bool marks_secret(std::string_view name) {
  constexpr std::string_view mark = "secret";
  if (!same_letters(name.substr(0, mark.size()), mark)) return false;
  name.remove_prefix(mark.size());
  if (name.starts_with('s')) name.remove_prefix(1);
  return name.empty() || !is_lower(name.front());
}

std::optional<std::int64_t> to_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

ObjectTable::ObjectTable(const Map& map, const Frame& frame, const Links& links,
                         FeatureWarnings& warnings)
    : frame_(frame), links_(links), warnings_(warnings) {
  // All get their numbers first, since a property may refer to a later one.
  std::vector<Referent> listed;
  for (const Layer& layer : map.layers) {
    if (layer.is_grid()) continue;
    for (const Thing& thing : layer.things) {
      if (thing.uses == 0 || !has_room(listed.size())) continue;
      indices_.emplace(&thing, listed.size());
      listed.push_back({&layer, &thing});
      bytes_ += object_bytes + thing.id.size() + thing.label.name.size() + thing.type().size() +
                layer.label.name.size();
    }
  }
  for (const auto& [layer, thing] : listed) {
    LevelObject& object = objects_.emplace_back(make_object(*layer, *thing));
    object.id = thing->id;
    object.tile = thing->picture;
    Figure figure = thing->figure;
    figure.centre = figure.centre + layer->offset;
    place(object, figure);
    if (figure.shape != ObjectShape::polygon && figure.shape != ObjectShape::polyline) continue;
    points_ += thing->frame.points.size();
    if (points_ > level_limit::object_points) {
      warnings_.add(
          "the level's objects have over 2 million points, which is the limit, so rules "
          "and clients get the later ones without theirs");
      continue;
    }
    for (const Point point : thing->frame.points) {
      object.points.push_back(frame_.drawn_position(point + layer->offset));
    }
  }
}

bool ObjectTable::has_room(std::size_t count) {
  if (count < level_limit::objects && bytes_ < most_bytes) return true;
  warnings_.add(fmt::format(
      "the level's objects are past the limit of {} or of {} MiB, so rules and clients do not get "
      "the later ones, though those keep their roles",
      level_limit::objects, most_bytes >> 20U));
  return false;
}

void ObjectTable::place(LevelObject& object, const Figure& figure) const {
  const auto side = [this](double pixels) {
    return static_cast<float>(
        std::min<double>(pixels / frame_.pixels_per_metre, 2 * level_limit::coordinate_m));
  };
  object.shape = figure.shape;
  object.position = frame_.drawn_position(figure.centre);
  object.size = {side(figure.size.x), side(figure.size.y)};
  object.angle = Frame::angle(figure);
}

LevelObject ObjectTable::make_object(const Layer& layer, const Thing& thing) {
  LevelObject object{
      .class_name = std::string(thing.type()), .name = thing.label.name, .layer = layer.label.name};
  std::set<std::string_view> seen;
  for (const Label* label : {&thing.label, thing.tile.get()}) {
    if (label == nullptr || properties_ > level_limit::properties) continue;
    for (const Property& property : label->properties) {
      if (seen.insert(property.name).second)
        add_property(layer, property, property.name, false, object);
    }
  }
  return object;
}

void ObjectTable::add_property(const Layer& layer, const Property& property,
                               const std::string& name, bool is_secret, LevelObject& object) {
  is_secret = is_secret || marks_secret(property.name);
  const bool is_list = property.type == Property::Type::list;
  if (is_list || property.type == Property::Type::record) {
    for (std::size_t index = 0; index < property.members.size(); ++index) {
      const Property& member = property.members[index];
      const std::string part = is_list ? std::to_string(index) : member.name;
      add_property(layer, member, fmt::format("{}.{}", name, part), is_secret, object);
    }
    return;
  }
  bytes_ += property_bytes + name.size() + std::min(property.value.size(), level_limit::text_bytes);
  if (++properties_ > level_limit::properties || bytes_ > most_bytes) {
    return warnings_.add(
        fmt::format("the objects' properties are past the limit of {} or of {} MiB, so rules and "
                    "clients do not "
                    "get the later ones",
                    level_limit::properties, most_bytes >> 20U));
  }
  if (property.value.size() > level_limit::text_bytes) {
    warnings_.add(
        fmt::format("layer \"{}\": the text of a property {} is cut to the limit of {} bytes",
                    object.layer, printable_name(name), level_limit::text_bytes));
  }
  if (auto value = value_of(layer, property)) {
    object.properties.push_back({printable_name(name), std::move(*value), is_secret});
  }
}

/// Empty for a reference to nothing. A value that does not fit its type stays text.
std::optional<decltype(ObjectProperty::value)> ObjectTable::value_of(
    const Layer& layer, const Property& property) const {
  using Type = Property::Type;
  if (const std::optional<Point> point = point_of(property, layer)) {
    return frame_.drawn_position(*point);
  }
  if (property.type == Type::reference) {
    const Referent* referent = links_.object(&property);
    const auto found = indices_.find(referent != nullptr ? referent->thing : nullptr);
    if (found == indices_.end()) return std::nullopt;
    return ObjectReference{found->second};
  }
  if (property.type == Type::boolean || property.type == Type::tag) {
    if (const std::optional<bool> flag = to_boolean(property.value)) return *flag;
  }
  if (property.type == Type::integer) {
    if (const std::optional<std::int64_t> integer = to_integer(property.value)) return *integer;
  }
  if (property.type == Type::integer || property.type == Type::number) {
    if (const std::optional<double> number = to_number(property.value)) return *number;
  }
  return printable_text(property.value);
}

std::uint32_t ObjectTable::index_of(const Feature& feature) const {
  const auto found = indices_.find(&feature.thing);
  return found != indices_.end() ? found->second : no_object;
}

std::uint32_t ObjectTable::index_of_changing(const Feature& feature) {
  if (feature.patches.empty()) return index_of(feature);
  if (!has_room(objects_.size())) return no_object;
  const auto index = static_cast<std::uint32_t>(objects_.size());
  LevelObject& object = objects_.emplace_back(make_object(feature.layer, feature.thing));
  bytes_ += object_bytes + object.class_name.size() + object.layer.size();
  if (feature.is_one_cell()) {
    place(object, figure_in_cell(feature.layer, feature.patches.front()));
  } else {
    object.position = feature.centre;
    object.size = bounds(feature.shapes).size();
  }
  // The picture of a tile stays with the terrain if only one of its shapes is this feature.
  if (feature.role != feature.roles.role()) return index;
  for (const Patch& patch : feature.patches) {
    for (int row = patch.row; row < patch.row + patch.height; ++row) {
      runs_.try_emplace({&feature.layer, row, patch.column},
                        Run{patch.column + patch.width - 1, index, feature.is_one_cell()});
    }
  }
  return index;
}

bool ObjectTable::take_picture(const Layer& layer, const CellPicture& picture) {
  const auto next = runs_.upper_bound({&layer, picture.row, picture.column});
  if (next == runs_.begin()) return false;
  const auto& [start, run] = *std::prev(next);
  if (std::get<0>(start) != &layer || std::get<1>(start) != picture.row ||
      picture.column > run.last_column) {
    return false;
  }
  if (run.is_one_cell && !objects_[run.object].tile) {
    objects_[run.object].tile = picture.tile;
    return true;
  }
  if (!has_room(objects_.size()) || ++properties_ > level_limit::properties) return false;
  bytes_ += object_bytes + property_bytes + layer.label.name.size();
  LevelObject part{.layer = layer.label.name,
                   .tile = picture.tile,
                   .properties = {{"part_of", ObjectReference{run.object}}}};
  const Extent& extent = picture.extent;
  place(part, {.centre = (extent.min + extent.max) * 0.5 + layer.offset, .size = extent.size()});
  objects_.push_back(std::move(part));
  return true;
}

}  // namespace seamless::importer
