#include "wire/classes.hpp"

#include <stdexcept>

#include "sim/level/class_catalogue.hpp"
#include "wire/flat_fields.hpp"

namespace seamless::protocol {
namespace {

flatbuffers::Optional<float> to_flat(std::optional<float> value) {
  return value ? flatbuffers::Optional<float>(*value) : flatbuffers::nullopt;
}

std::optional<float> from_flat(flatbuffers::Optional<float> value) {
  return value ? std::optional(*value) : std::nullopt;
}

auto write_class(flatbuffers::FlatBufferBuilder& builder, const sim::ThingClass& kind) {
  std::vector<flatbuffers::Offset<wire::FieldSpec>> fields;
  fields.reserve(kind.fields.size());
  for (const sim::FieldSpec& field : kind.fields) {
    fields.push_back(wire::CreateFieldSpecDirect(
        builder, field.name.c_str(), static_cast<std::uint8_t>(field.type),
        static_cast<std::uint8_t>(field.seen_by), field.min, field.max, field.precision,
        field.initial));
  }
  std::vector<float> outline;
  for (const sim::Vec2 corner : kind.outline.vertices()) {
    outline.insert(outline.end(), {corner.x, corner.y});
  }
  return wire::CreateThingClassDirect(
      builder, kind.name.c_str(), &fields, static_cast<std::uint8_t>(kind.shape),
      static_cast<std::uint8_t>(kind.motion), kind.size.x, kind.size.y, &outline,
      to_flat(kind.material.density), to_flat(kind.material.friction), kind.material.bounciness,
      kind.gravity_scale, kind.sensor, kind.reports_contacts);
}

/// Tables may share one string or vector, so each size is checked before anything is copied.
std::size_t size_within(const auto* vector, std::size_t most) {
  const std::size_t size = vector != nullptr ? vector->size() : 0;
  if (size > most) throw std::invalid_argument("over its limit");
  return size;
}

std::string name_of(const auto& table) {
  size_within(table.name(), sim::thing_limit::text_bytes);
  return text_of(table.name());
}

sim::ThingClass read_class(const wire::ThingClass& table) {
  sim::ThingClass kind{
      .name = name_of(table),
      .shape = static_cast<sim::ShapeKind>(table.shape()),
      .size = {table.width(), table.height()},
      .motion = static_cast<sim::Motion>(table.motion()),
      .material = {from_flat(table.density()), from_flat(table.friction()), table.bounciness()},
      .gravity_scale = table.gravity_scale(),
      .sensor = table.sensor(),
      .reports_contacts = table.reports_contacts()};
  kind.outline.count = size_within(table.outline(), 2 * sim::Polygon::max_vertices) / 2;
  for (unsigned corner = 0; corner < kind.outline.count; ++corner) {
    kind.outline.points[corner] = {table.outline()->Get(2 * corner),
                                   table.outline()->Get(2 * corner + 1)};
  }
  const std::size_t count = size_within(table.fields(), sim::thing_limit::fields_of_a_class);
  for (std::size_t index = 0; index < count; ++index) {
    const wire::FieldSpec& field = *table.fields()->Get(index);
    kind.fields.push_back({name_of(field), static_cast<sim::FieldType>(field.type()), field.low(),
                           field.high(), field.precision(), field.initial(),
                           static_cast<sim::SeenBy>(field.seen_by())});
  }
  return kind;
}

}  // namespace

flatbuffers::Offset<WireClasses> write_classes(flatbuffers::FlatBufferBuilder& builder,
                                               std::span<const sim::ThingClass> classes) {
  std::vector<flatbuffers::Offset<wire::ThingClass>> tables;
  for (const sim::ThingClass& kind : classes) tables.push_back(write_class(builder, kind));
  return tables.empty() ? 0 : builder.CreateVector(tables);
}

std::optional<std::vector<sim::ThingClass>> read_classes(const WireClasses* tables) try {
  std::vector<sim::ThingClass> classes;
  const std::size_t count = size_within(tables, sim::thing_limit::classes);
  classes.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    classes.push_back(read_class(*tables->Get(index)));
  }
  sim::validate(classes);
  return classes;
} catch (const std::invalid_argument&) {
  return std::nullopt;
}

}  // namespace seamless::protocol
