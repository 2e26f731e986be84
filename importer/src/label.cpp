#include "label.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

/// An animation's `speed` is not the speed of what it animates.
bool is_about_presentation(const Property& record) {
  constexpr auto topics = std::to_array<std::string_view>(
      {"anim", "audio", "camera", "effect", "emitter", "light", "music", "particle", "render",
       "sfx", "shader", "shadow", "sound", "sprite", "texture", "tween", "vfx", "visual"});
  const std::string type = squashed(record.type_name);
  return std::any_of(topics.begin(), topics.end(), [&](std::string_view topic) {
    return record.key.starts_with(topic) || type.starts_with(topic);
  });
}

}  // namespace

Property::Property(std::string_view written_name, Type value_type, std::string_view written_value)
    : name(sim::printable_name(written_name)),
      key(squashed(name)),
      type(value_type),
      value(trimmed(written_value)) {}

std::string Property::path() const { return holder.empty() ? name : holder + "." + name; }

std::string Property::shown() const { return sim::printable_name(value); }

std::size_t Property::bytes() const {
  std::size_t total =
      sizeof(Property) + 2 * name.size() + type_name.size() + value.size() + holder.size();
  for (const Property& member : members) total += member.bytes();
  return total;
}

void inherit(Properties& properties, const Properties& weaker) {
  std::map<std::string, std::size_t> positions;
  for (std::size_t index = 0; !weaker.empty() && index < properties.size(); ++index) {
    positions.try_emplace(properties[index].key, index);
  }
  for (const Property& other : weaker) {
    const auto position = positions.find(other.key);
    if (position == positions.end()) {
      properties.push_back(other);
      continue;
    }
    Property& own = properties[position->second];
    // JSON does not repeat the types of a record's members.
    if (!own.holder.empty() && own.type_name.empty()) {
      own.type = other.type;
      own.type_name = other.type_name;
    }
    if (own.type == Property::Type::record) inherit(own.members, other.members);
  }
}

std::vector<const Property*> Label::in_play() const {
  std::vector<const Property*> found;
  found.reserve(properties.size());
  for (const Property& property : properties) found.push_back(&property);
  for (std::size_t index = 0; index < found.size(); ++index) {
    const Property& record = *found[index];
    if (record.type != Property::Type::record || is_about_presentation(record)) continue;
    for (const Property& member : record.members) found.push_back(&member);
  }
  return found;
}

const Property* Label::find(std::string_view key) const {
  for (const Property* property : in_play()) {
    if (property->key == key) return property;
  }
  return nullptr;
}

}  // namespace seamless::importer
