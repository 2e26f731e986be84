// What a mode's declared classes must keep to. A client gets them from the server, and checks too.
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "sim/core/shape.hpp"
#include "sim/level/class_catalogue.hpp"
#include "sim/level/validate.hpp"

namespace seamless::sim {
namespace {

/// A class or a field, which errors name.
struct Declaration {
  std::string description;

  void require(bool condition, std::string_view otherwise) const {
    if (!condition) throw std::invalid_argument(fmt::format("{} {}", description, otherwise));
  }

  void check_name(const std::string& name, std::ptrdiff_t namesakes) const {
    require(!name.empty() && name.size() <= thing_limit::text_bytes && name == printable_name(name),
            "needs a name of 1 to 64 bytes of printable UTF-8");
    require(namesakes == 1, "is declared twice");
  }
};

bool is_between(double number, double low, double high) { return number >= low && number <= high; }

void check_field(const Declaration& declared, const FieldSpec& field) {
  // Up to here, a double holds every step of a field exactly.
  constexpr double most_steps = 1e15;
  declared.require(field.type <= FieldType::reference && field.seen_by <= SeenBy::nobody,
                   "has a type or a `seen_by` that this release does not know");
  declared.require(is_between(field.precision, 1e-9, 1e9), "needs a precision from 1e-9 to 1e9");
  const double largest = most_steps * (field.type == FieldType::number ? field.precision : 1);
  declared.require(
      is_between(field.min, -largest, largest) && is_between(field.max, field.min, largest),
      "needs a `min` and a `max` in that order, each within 1e15 steps of zero");
  declared.require(is_between(field.initial, field.min, field.max),
                   "needs an `initial` from its `min` to its `max`");
}

void check_body(const Declaration& declared, const ThingClass& body) {
  declared.require(body.shape <= ShapeKind::polygon && body.motion <= Motion::timed,
                   "has a shape or a motion that this release does not know");
  const bool is_polygon = body.shape == ShapeKind::polygon;
  declared.require(!is_polygon || is_sound(body.outline),
                   "needs a convex, counter-clockwise outline of 3 to 8 corners");
  declared.require(!is_polygon || holds_origin(body.outline),
                   "needs an outline that lies round its centre, which is 0, 0");
  const Vec2 size = is_polygon ? size_round_origin(body.outline) : body.size;
  for (const float side : {size.x, size.y}) {
    declared.require(is_between(side, level_limit::smallest_crate_m, level_limit::largest_crate_m),
                     "needs sides from 0.05 to 100 m");
  }
  declared.require(
      is_between(body.material.density.value_or(1), 0.01F, 100) &&
          is_between(body.material.friction.value_or(0), 0, 10) &&
          is_between(body.material.bounciness, 0, 1),
      "needs a density from 0.01 to 100, a friction up to 10 and a bounciness up to 1");
  declared.require(is_between(body.gravity_scale, -10, 10), "needs a gravity_scale from -10 to 10");
  declared.require(body.motion != Motion::controlled || body.shape == ShapeKind::box,
                   "is controlled, and so must be a box");
  try {
    validate(Settings{.player = body.walker});
  } catch (const SettingError& error) {
    declared.require(false, fmt::format("has a walker whose {}", error.what()));
  }
}

}  // namespace

void validate(std::span<const ThingClass> declared) {
  Declaration{"a mode"}.require(declared.size() <= thing_limit::classes,
                                "may declare up to 256 classes");
  std::size_t fields = 0;
  for (const ThingClass& each : declared) {
    fields += each.fields.size();
    Declaration{"a mode"}.require(fields <= thing_limit::fields_of_a_mode,
                                  "may declare up to 1,024 fields in all");
    const Declaration of_class{fmt::format("the class '{}'", printable_name(each.name))};
    of_class.check_name(each.name, std::ranges::count(declared, each.name, &ThingClass::name));
    of_class.require(each.fields.size() <= thing_limit::fields_of_a_class,
                     "may have up to 32 fields");
    check_body(of_class, each);
    for (const FieldSpec& field : each.fields) {
      const Declaration of_field{
          fmt::format("the field '{}' of {}", printable_name(field.name), of_class.description)};
      of_field.check_name(field.name,
                          std::ranges::count(each.fields, field.name, &FieldSpec::name));
      check_field(of_field, field);
    }
  }
}

}  // namespace seamless::sim
