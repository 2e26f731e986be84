#include "formats/ldtk_fields.hpp"

#include <algorithm>
#include <array>

#include "files/cell_data.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

using Kind = Property::Type;

Kind ldtk_type(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Kind>, 7> types{{{"Bool", Kind::boolean},
                                                                    {"Int", Kind::integer},
                                                                    {"Float", Kind::number},
                                                                    {"Color", Kind::colour},
                                                                    {"FilePath", Kind::file},
                                                                    {"LocalEnum.", Kind::choice},
                                                                    {"ExternEnum.", Kind::choice}}};
  for (const auto& [start, type] : types) {
    if (name.starts_with(start)) return type;
  }
  return Kind::text;
}

Property read_field_value(std::string_view name, std::string_view type, const Node& value,
                          std::string_view level_iid) {
  if (value["entityIid"].exists()) {
    const std::string_view home = value["levelIid"].text();
    const bool is_outside = !home.empty() && !level_iid.empty() && home != level_iid;
    return {name, is_outside ? Kind::outside_reference : Kind::reference,
            value["entityIid"].text()};
  }
  const Kind kind = value["cx"].exists()   ? Kind::cell
                    : value.has_children() ? Kind::record
                                           : ldtk_type(type);
  Property property(name, kind, value.text());
  if (property.type == Kind::choice) {
    property.type_name = printable_name(type.substr(type.find('.') + 1));
  }
  for (const Node& member : value) {
    property.members.emplace_back(member.key(), Kind::integer, member.text()).holder =
        property.name;
  }
  return property;
}

}  // namespace

Property read_ldtk_field(const Node& field, std::string_view level_iid) {
  constexpr std::string_view array = "Array<";
  const std::string_view name = field["__identifier"].text();
  const Node& value = field["__value"];
  std::string_view type = field["__type"].text();
  const bool is_array = type.starts_with(array) && type.ends_with('>');
  if (!is_array && !value[""].exists()) return read_field_value(name, type, value, level_iid);

  if (is_array) type = type.substr(array.size(), type.size() - array.size() - 1);
  Property list(name, Kind::list);
  for (const Node& item : value)
    list.members.push_back(read_field_value({}, type, item, level_iid));
  for (const std::string_view number : comma_separated(value.text())) {
    list.members.emplace_back("", ldtk_type(type), number);
  }
  return list;
}

std::map<std::uint32_t, Label> read_ldtk_tile_labels(const Node& tileset, MemoryBudget& budget) {
  std::map<std::uint32_t, Label> labels;
  for (const Node& tag : tileset["enumTags"]) {
    const std::string_view ids = trimmed(tag["tileIds"].text());
    const Property property(tag["enumValueId"].text(), Kind::tag, "true");
    const std::size_t count = ids.empty() ? 0 : std::count(ids.begin(), ids.end(), ',') + 1;
    budget.spend(count * (sizeof(Label) + property.bytes()));
    for (const std::uint32_t id : decode_cells({ids}, count)) {
      labels[id].properties.push_back(property);
    }
  }
  for (const Node& entry : tileset["customData"]) {
    const Property property("custom_data", Kind::text, entry["data"].text());
    budget.spend(sizeof(Label) + property.bytes());
    labels[entry["tileId"].whole_number()].properties.push_back(property);
  }
  return labels;
}

}  // namespace seamless::importer
