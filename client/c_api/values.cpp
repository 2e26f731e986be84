// The fields of things and the properties of objects.
#include <string_view>
#include <variant>

#include "handle.hpp"

using namespace seamless;
using namespace seamless::c_api;

namespace {

seamless_value blank(std::uint32_t type) {
  return {
      .name = "", .text = "", .type = type, .body = SEAMLESS_NO_BODY, .object = SEAMLESS_NO_OBJECT};
}

seamless_value value_of(std::int64_t integer, std::uint32_t type = SEAMLESS_VALUE_INTEGER) {
  seamless_value value = blank(type);
  value.integer = integer;
  value.number = static_cast<double>(integer);
  return value;
}

seamless_value value_of(bool flag) { return value_of(flag ? 1 : 0, SEAMLESS_VALUE_FLAG); }

seamless_value value_of(double number) {
  seamless_value value = blank(SEAMLESS_VALUE_NUMBER);
  value.number = number;
  return value;
}

/// A zero must follow the text.
seamless_value value_of(std::string_view text) {
  seamless_value value = blank(SEAMLESS_VALUE_TEXT);
  value.text = text.data();
  value.text_size = text.size();
  return value;
}

seamless_value value_of(sim::ThingId thing) {
  seamless_value value = blank(SEAMLESS_VALUE_THING);
  value.body = thing.body;
  value.generation = thing.generation;
  return value;
}

seamless_value value_of(sim::ObjectReference object) {
  seamless_value value = blank(SEAMLESS_VALUE_OBJECT);
  value.object = object_index_of(object.index);
  return value;
}

seamless_value value_of(sim::Vec2 point) {
  seamless_value value = blank(SEAMLESS_VALUE_POINT);
  value.x = point.x;
  value.y = point.y;
  return value;
}

constexpr auto to_value = [](const auto& held) { return value_of(held); };

bool deliver_property(seamless_value* destination, const sim::ObjectProperty* property) {
  if (property == nullptr) return false;
  seamless_value value = std::visit(to_value, property->value);
  value.name = property->name.c_str();
  return deliver(destination, value);
}

}  // namespace

bool seamless_get_field(const seamless_client* client, uint32_t id, const char* name,
                        seamless_value* value) {
  if (!is_alive(client) || name == nullptr) return false;
  // `field` would give a copy of the text, which would not outlast this call.
  if (const auto text = client->client->text_field(body_id_of(id), name)) {
    return deliver(value, value_of(*text));
  }
  const std::optional<sim::FieldValue> field = client->client->field(body_id_of(id), name);
  return field && deliver(value, std::visit(to_value, *field));
}

bool seamless_property_at(const seamless_client* client, size_t object, size_t index,
                          seamless_value* value) {
  const sim::LevelObject* owner = element_at(client, &sim::Level::objects, object);
  return owner != nullptr && deliver_property(value, element_at(owner->properties, index));
}

bool seamless_get_property(const seamless_client* client, size_t object, const char* name,
                           seamless_value* value) {
  const sim::LevelObject* owner = element_at(client, &sim::Level::objects, object);
  return owner != nullptr && name != nullptr && deliver_property(value, owner->property(name));
}
