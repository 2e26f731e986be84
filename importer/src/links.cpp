#include "links.hpp"

#include <algorithm>
#include <set>

#include "text.hpp"

namespace seamless::importer {
namespace {

bool names_targets(std::string_view key) {
  constexpr std::string_view stem = "target";
  if (!key.starts_with(stem)) return false;
  const std::string_view rest = key.substr(stem.size());
  return rest == "s" || std::all_of(rest.begin(), rest.end(), is_digit);
}

}  // namespace

bool is_set(const Property* reference) {
  return reference != nullptr && !reference->value.empty() && reference->value != "0";
}

bool leads_outside(const Property* reference) {
  return reference != nullptr && reference->type == Property::Type::outside_reference;
}

std::vector<const Property*> switch_references(const Layer& layer, const Thing& thing) {
  std::vector<const Label*> labels{&thing.label, thing.tile.get(), &layer.label};
  for (const SharedLabel& group : layer.groups) labels.push_back(group.get());
  std::vector<const Property*> references;
  std::set<std::string_view> seen;
  for (const Label* label : labels) {
    if (label == nullptr) continue;
    for (const Property* property : label->in_play()) {
      if (!names_targets(property->key) || seen.contains(property->key)) continue;
      if (is_set(property) || !property->members.empty()) seen.insert(property->key);
      if (property->type != Property::Type::list) references.push_back(property);
      for (const Property& member : property->members) {
        if (property->type == Property::Type::list) references.push_back(&member);
      }
    }
  }
  std::erase_if(references, [](const Property* reference) { return !is_set(reference); });
  return references;
}

Links::Links(const Map& map) {
  for (const Layer& layer : map.layers) {
    std::vector<Referent>& in_layer = by_layer_[lower_case(layer.label.name)];
    for (const Thing& thing : layer.things) {
      in_layer.push_back({&layer, &thing});
      if (layer.is_grid()) continue;
      by_id_.try_emplace(thing.id, in_layer.back());
      by_name_[lower_case(thing.label.name)].push_back(in_layer.back());
    }
  }
}

std::span<const Referent> Links::objects(const Property& reference) const {
  if (const auto found = by_id_.find(reference.value); found != by_id_.end()) {
    return {&found->second, 1};
  }
  const auto found = by_name_.find(lower_case(reference.value));
  return found != by_name_.end() ? found->second : std::span<const Referent>();
}

const Referent* Links::object(const Property* reference) const {
  if (!is_set(reference)) return nullptr;
  const std::span<const Referent> found = objects(*reference);
  return found.empty() ? nullptr : found.data();
}

std::span<const Referent> Links::all(const Property& reference) const {
  if (const std::span<const Referent> found = objects(reference); !found.empty()) return found;
  const auto found = by_layer_.find(lower_case(reference.value));
  return found != by_layer_.end() ? found->second : std::span<const Referent>();
}

}  // namespace seamless::importer
