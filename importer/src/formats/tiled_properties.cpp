#include "formats/tiled_properties.hpp"

#include <algorithm>
#include <array>

#include "text.hpp"

namespace seamless::importer {
namespace {

using Type = Property::Type;

Type tiled_type(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Type>, 8> types{{{"bool", Type::boolean},
                                                                    {"int", Type::integer},
                                                                    {"float", Type::number},
                                                                    {"color", Type::colour},
                                                                    {"file", Type::file},
                                                                    {"object", Type::reference},
                                                                    {"class", Type::record},
                                                                    {"list", Type::list}}};
  for (const auto& [word, type] : types) {
    if (same_letters(name, word)) return type;
  }
  return Type::text;
}

Property read_typed(const Node& entry);

void read_members(const Node& list, Property& property) {
  if (property.type == Type::record) property.members = read_tiled_properties(list);
  for (Property& member : property.members) member.holder = property.name;
  if (property.type != Type::list) return;
  for (const Node& item : list) {
    if (item.key().empty() || same_letters(item.key(), "item")) {
      property.members.push_back(read_typed(item));
    }
  }
}

Property read_typed(const Node& entry) {
  // XML keeps text of several lines in the element, and a file of object types says "default".
  const Node& value = entry["value"].exists()     ? entry["value"]
                      : entry["default"].exists() ? entry["default"]
                                                  : entry;
  Property property(entry["name"].text(), tiled_type(entry["type"].text()), value.text());
  property.type_name = entry["propertytype"].name();
  read_members(entry["properties"].exists() ? entry["properties"] : value, property);
  return property;
}

Property read_untyped(const Node& value) {
  const Type type = value.has_children() ? (value[""].exists() ? Type::list : Type::record)
                    : value.text() == "true" || value.text() == "false" ? Type::boolean
                    : to_number(value.text())                           ? Type::number
                                                                        : Type::text;
  Property property(value.key(), type, value.text());
  read_members(value, property);
  return property;
}

}  // namespace

Properties read_tiled_properties(const Node& list) {
  Properties properties;
  for (const Node& entry : list) {
    const bool is_typed =
        (entry.key().empty() || same_letters(entry.key(), "property")) && entry["name"].exists();
    properties.push_back(is_typed ? read_typed(entry) : read_untyped(entry));
  }
  return properties;
}

Label read_tiled_label(const Node& node) {
  return {node["name"].name(), node["class"].name(), read_tiled_properties(node["properties"])};
}

}  // namespace seamless::importer
