#include "assembly/feature.hpp"

#include <algorithm>

#include "text.hpp"

namespace seamless::importer {

bool Feature::is_one_cell() const {
  return patches.size() == 1 && patches[0].width == 1 && patches[0].height == 1;
}

std::optional<double> Feature::number(std::string_view name) const {
  const Property* property = find(squashed(name));
  if (property == nullptr) return std::nullopt;
  if (const std::optional<double> value = to_number(property->value)) return value;
  refuse("its property {} is \"{}\", which is not a number", property->path(), property->shown());
}

std::optional<float> Feature::number_within(std::string_view name, double least, double most,
                                            std::string_view unit) const {
  const std::optional<double> value = number(name);
  if (!value) return std::nullopt;
  // Some of the bounds are floats, which a designer's 0.01 must still meet.
  const auto rounded = static_cast<float>(std::clamp(*value, least - 1, most + 1));
  if (rounded < least || rounded > most) {
    refuse("its {} is {:g}, but must be from {:g} to {:g}{}{}", name, *value, least, most,
           unit.empty() ? "" : " ", unit);
  }
  return rounded;
}

bool Feature::flag(std::string_view name) const {
  const Property* property = find(squashed(name));
  if (property == nullptr) return false;
  if (const std::optional<bool> value = to_boolean(property->value)) return *value;
  refuse("its property {} is \"{}\", but must be true or false", property->path(),
         property->shown());
}

void FeatureWarnings::add(const Feature& feature, std::string_view text) {
  add(fmt::format("{}: {}", describe(feature.layer, feature.thing), text));
}

void FeatureWarnings::add(std::string text) {
  if (seen_.insert(text).second) list_.push_back(std::move(text));
}

void check_room(std::size_t count, std::size_t limit, std::string_view things) {
  if (count >= limit) refuse("the level has over {} {}, which is the limit", limit, things);
}

}  // namespace seamless::importer
