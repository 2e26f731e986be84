// Follows the properties by which one thing of a map refers to others.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "map.hpp"

namespace seamless::importer {

struct Referent {
  const Layer* layer;
  const Thing* thing;
};

/// Tiled writes 0 for a reference to nothing.
bool is_set(const Property* reference);
bool leads_outside(const Property* reference);

/// What a switch's `target` says, and its `targets` or `target_2`, each of which may be a list.
std::vector<const Property*> switch_references(const Layer& layer, const Thing& thing);

/// The map's layers and things must stay where they are while this lives.
class Links {
 public:
  explicit Links(const Map& map);

  /// The object with that id, or else the first with that name. Null if there is none.
  const Referent* object(const Property* reference) const;
  /// The object with that id, or else all with that name, or else all in layers with that name.
  std::span<const Referent> all(const Property& reference) const;

 private:
  std::span<const Referent> objects(const Property& reference) const;

  std::map<std::string_view, Referent> by_id_;
  std::map<std::string, std::vector<Referent>> by_name_;
  std::map<std::string, std::vector<Referent>> by_layer_;
};

}  // namespace seamless::importer
