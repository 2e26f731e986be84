#include "sim/core/field_values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <string_view>

#include <fmt/format.h>

namespace seamless::sim {
namespace {

double step_of(const FieldSpec& field) {
  return field.type == FieldType::number ? field.precision : 1;
}

std::int64_t steps_in(const FieldSpec& field, double number) {
  return std::llround(number / step_of(field));
}

double checked_number(const FieldSpec& field, double number) {
  if (number >= field.min && number <= field.max) return number;
  throw std::invalid_argument(fmt::format("the field '{}' must be from {} to {}, not {}",
                                          field.name, field.min, field.max, number));
}

void check_type(const FieldSpec& field, const FieldValue& value) {
  constexpr auto types =
      std::to_array<std::string_view>({"a flag", "an integer", "a number", "text", "a reference"});
  const auto given = static_cast<FieldType>(value.index());
  if (given == field.type || (given == FieldType::integer && field.type == FieldType::number)) {
    return;
  }
  throw std::invalid_argument(fmt::format("the field '{}' is {}, not {}", field.name,
                                          types.at(static_cast<std::size_t>(field.type)),
                                          types.at(value.index())));
}

}  // namespace

FieldEntry to_entry(const FieldSpec& field, const FieldValue& value, PlayerId owner) {
  check_type(field, value);
  FieldEntry entry{.seen_by = field.seen_by, .owner = owner};
  if (const auto* flag = std::get_if<bool>(&value)) {
    entry.number = *flag != (field.initial != 0) ? 1 : 0;
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    if (text->size() > thing_limit::text_bytes) {
      throw std::invalid_argument(fmt::format("the field '{}' holds up to {} bytes, not {}",
                                              field.name, thing_limit::text_bytes, text->size()));
    }
    entry.text = *text;
  } else if (const auto* id = std::get_if<ThingId>(&value)) {
    entry.number = id->body == no_body ? 0 : std::int64_t{id->generation} * 0x10000 + id->body + 1;
  } else {
    const auto* whole = std::get_if<std::int64_t>(&value);
    const double number = whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
    entry.number = steps_in(field, checked_number(field, number)) - steps_in(field, field.initial);
  }
  return entry;
}

FieldValue to_value(const FieldSpec& field, const FieldEntry* entry) {
  const std::int64_t stored = entry != nullptr ? entry->number : 0;
  if (field.type == FieldType::flag) return (stored != 0) != (field.initial != 0);
  if (field.type == FieldType::text) return entry != nullptr ? entry->text : std::string();
  if (field.type == FieldType::reference) {
    if (stored <= 0) return ThingId{};
    return ThingId{static_cast<BodyId>(stored - 1),
                   static_cast<std::uint16_t>((stored - 1) / 0x10000)};
  }
  const double steps =
      static_cast<double>(stored) + static_cast<double>(steps_in(field, field.initial));
  // Dividing gives 0.3 for three tenths, where multiplying by 0.1 would not.
  const double number = std::clamp(steps / (1 / step_of(field)), field.min, field.max);
  if (field.type == FieldType::number) return number;
  return static_cast<std::int64_t>(number);
}

}  // namespace seamless::sim
